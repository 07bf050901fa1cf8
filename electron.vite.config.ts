import path from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import { build } from 'vite';
import type { Plugin } from 'vite';
import { WORKERS } from './main/workers.ts';

const workers = Object.entries(WORKERS).map(([name, source]) => [name, path.join('main', source)]);

/** Hot reloading needs an inline script and a socket, which the page's own policy forbids. */
const relaxPolicyWhileServing: Plugin = {
  name: 'relax-policy-while-serving',
  apply: 'serve',
  transformIndexHtml: (html) =>
    html.replace("script-src 'self'", "script-src 'self' 'unsafe-inline'; connect-src 'self'"),
};

/** The two front ends' entries hand the rest to main/quick-start.ts, which can load only CommonJS. */
const quickStart: Plugin = {
  name: 'quick-start',
  generateBundle() {
    this.emitFile({ type: 'asset', fileName: 'package.json', source: '{ "type": "commonjs" }\n' });
    for (const name of ['app', 'cli']) {
      const source = `require('./quick-start.js').start(require.resolve('./${name}-main.js'));\n`;
      this.emitFile({ type: 'asset', fileName: `${name}.js`, source });
    }
  },
};

/** main/models/light-classes.ts says why. */
const lightClasses: Plugin = {
  name: 'light-classes',
  transform: {
    filter: { id: /node_modules\/openai\/.*\.mjs$/, code: /\b(Headers|FormData|Response\.prototype)\b/ },
    handler(code) {
      const source = JSON.stringify(path.resolve('main/models/light-classes.ts'));
      // The stream helpers, which are not used, also look `Headers` up by name as they load.
      const rest = code.replace(/^ +'Headers',$/m, '');
      return `import { LightHeaders as Headers, Unused as FormData, Unused as Response } from ${source};${rest}`;
    },
  },
};

/** node-llama-cpp can only be imported, so its process is built apart, as ES modules. */
const localEngine: Plugin = {
  name: 'local-engine',
  generateBundle() {
    const source = "import('./local-engine/engine-process.mjs');\n";
    this.emitFile({ type: 'asset', fileName: 'local-engine.js', source });
  },
  async writeBundle({ dir }) {
    await build({
      configFile: false,
      logLevel: 'warn',
      ssr: { noExternal: true, external: ['node-llama-cpp'] },
      build: {
        ssr: 'main/models/local/engine-process.ts',
        outDir: path.join(dir!, 'local-engine'),
        rolldownOptions: { output: { entryFileNames: '[name].mjs', chunkFileNames: '[name].mjs' } },
      },
    });
  },
};

/** Chromium caches a script's compiled code before the first render, which would then have to compile React. */
const compileEntryEagerly: Plugin = {
  name: 'compile-entry-eagerly',
  generateBundle: {
    // V8 reads the hint only at the very top, where Vite adds code of its own.
    order: 'post',
    handler(_options, bundle) {
      for (const file of Object.values(bundle)) {
        if (file.type === 'chunk' && file.isEntry) file.code = `//# allFunctionsCalledOnLoad\n${file.code}`;
      }
    },
  },
};

export default defineConfig({
  main: {
    plugins: [quickStart, lightClasses, localEngine],
    // Its ES module would start Node's loader of those, which is slow and otherwise not needed.
    resolve: {
      alias: { 'web-tree-sitter': path.resolve('node_modules/web-tree-sitter/web-tree-sitter.cjs') },
    },
    build: {
      // All but package.json's `dependencies` is bundled, which starts faster than loading node_modules.
      externalizeDeps: { exclude: ['web-tree-sitter'] },
      rolldownOptions: {
        // Tree-sitter's loader has one, for a kind of WebAssembly that no grammar is.
        checks: { eval: false },
        preserveEntrySignatures: 'allow-extension',
        input: {
          'quick-start': 'main/quick-start.ts',
          'app-main': 'main/app/index.ts',
          'cli-main': 'main/cli/index.ts',
          'extension-host': 'main/extensions/host-process.ts',
          ...Object.fromEntries(workers),
        },
        // Chunks stay beside the entries, since workers, the preload and the page are found from there.
        output: {
          format: 'cjs',
          strict: true,
          entryFileNames: '[name].js',
          // Without a hash, so that a new build replaces the compiled code of the last in the cache.
          chunkFileNames: 'chunk-[name].js',
          // V8 keeps the source, at twice the size unless it is all ASCII. Names stay, for stack traces.
          minify: { compress: false, mangle: false, codegen: { removeWhitespace: true, asciiOnly: true } },
        },
      },
    },
  },
  preload: {
    // A sandboxed preload must be CommonJS.
    build: {
      rolldownOptions: { input: 'preload/index.ts', output: { format: 'cjs', entryFileNames: '[name].cjs' } },
    },
  },
  renderer: {
    root: 'renderer',
    plugins: [react(), relaxPolicyWhileServing, compileEntryEagerly],
    build: {
      minify: true,
      chunkSizeWarningLimit: 8000,
      reportCompressedSize: false,
      rolldownOptions: { input: 'renderer/index.html' },
    },
  },
});
