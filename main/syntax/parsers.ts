import fs from 'node:fs';
import { createRequire } from 'node:module';
import type { Parser } from 'web-tree-sitter';
import { optimiseOnlyHotWasm } from '../wasm-tiering.ts';

export type Grammar =
  | 'bash'
  | 'c-sharp'
  | 'cpp'
  | 'css'
  | 'go'
  | 'java'
  | 'javascript'
  | 'php'
  | 'powershell'
  | 'python'
  | 'ruby'
  | 'rust'
  | 'tsx'
  | 'typescript';

type TreeSitter = typeof import('web-tree-sitter');

const require = createRequire(import.meta.url);
let runtime: Promise<TreeSitter> | undefined;
const parsers = new Map<Grammar, Promise<Parser>>();

async function startRuntime(): Promise<TreeSitter> {
  const treeSitter = await import('web-tree-sitter');
  // Its script is bundled, and so is not beside its WebAssembly.
  await treeSitter.Parser.init({ locateFile: () => require.resolve('web-tree-sitter/web-tree-sitter.wasm') });
  // Only now, so that the small runtime, where most of a parse is spent, is optimised as soon as usual.
  optimiseOnlyHotWasm();
  return treeSitter;
}

async function createParser(grammar: Grammar): Promise<Parser> {
  const { Language, Parser } = await (runtime ??= startRuntime());
  const file = require.resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${grammar}.wasm`);
  return new Parser().setLanguage(await Language.load(fs.readFileSync(file)));
}

/** One shared parser per grammar, loaded on first use. Trees live in WASM memory: call `delete()` on each. */
export function parserFor(grammar: Grammar): Promise<Parser> {
  return parsers.get(grammar) ?? parsers.set(grammar, createParser(grammar)).get(grammar)!;
}
