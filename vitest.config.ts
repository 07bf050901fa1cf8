import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

/** These need a real inference server, which `npm run test:engines` gets. */
const ENGINE_TESTS = ['main/**/*.engines.test.ts'];

/** With no earlier run to go by, Vitest starts the largest files first. These are small and slow, and would run on alone. */
const SLOW = /(?:merge\/cases|-fault)\.test\.ts$/;

class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const isSlow = ({ moduleId }: TestSpecification): number => Number(SLOW.test(moduleId));
    return (await super.sort(files)).sort((a, b) => isSlow(b) - isSlow(a));
  }
}

export default defineConfig(({ mode }) => ({
  test: {
    include: mode === 'engines' ? ENGINE_TESTS : ['{main,preload,renderer,scripts,bench}/**/*.test.ts'],
    exclude: ['**/node_modules/**', ...(mode === 'engines' ? [] : ENGINE_TESTS)],
    testTimeout: 120_000,
    // Many tests wait for processes, which leaves room for one more worker.
    maxWorkers: availableParallelism() + 1,
    sequence: { sequencer: SlowFirst },
    execArgv: ['--disable-warning=ExperimentalWarning'],
  },
}));
