// Finds what a file defines, with its grammar.
import type { Node } from 'web-tree-sitter';
import type { Language } from '../syntax/languages.ts';
import { parserFor } from '../syntax/parsers.ts';
import type { Grammar } from '../syntax/parsers.ts';

export interface Definition {
  name: string;
  kind: string;
  container: string | undefined;
  /** How many definitions it lies in. */
  depth: number;
  /** The lines of its name, its start and its end, from 0. */
  line: number;
  first: number;
  last: number;
}

const PARSE_TIMEOUT_MS = 2000;

/** Node types by the kind that they define. An `extension` only lends its name to what it holds. */
type Kinds = Record<string, string>;

const SCRIPT: Kinds = {
  function:
    'function_declaration generator_function_declaration function_signature pair assignment_expression',
  method:
    'method_definition method_signature abstract_method_signature public_field_definition field_definition',
  class: 'class_declaration abstract_class_declaration',
  interface: 'interface_declaration',
  type: 'type_alias_declaration',
  enum: 'enum_declaration',
  module: 'internal_module',
  variable: 'variable_declarator',
  closure: 'arrow_function function_expression',
};
const JAVA_LIKE: Kinds = {
  method: 'method_declaration',
  constructor: 'constructor_declaration',
  class: 'class_declaration record_declaration',
  struct: 'struct_declaration',
  interface: 'interface_declaration annotation_type_declaration trait_declaration',
  enum: 'enum_declaration',
  property: 'property_declaration',
  variable: 'variable_declarator',
};
const KINDS: Partial<Record<Grammar, Kinds>> = {
  typescript: SCRIPT,
  tsx: SCRIPT,
  javascript: SCRIPT,
  java: JAVA_LIKE,
  'c-sharp': JAVA_LIKE,
  php: { ...JAVA_LIKE, function: 'function_definition', constant: 'const_element' },
  python: { function: 'function_definition', class: 'class_definition', variable: 'assignment' },
  ruby: { function: 'method singleton_method', class: 'class', module: 'module', variable: 'assignment' },
  bash: { function: 'function_definition' },
  go: {
    function: 'function_declaration',
    method: 'method_declaration method_elem',
    type: 'type_spec type_alias',
    constant: 'const_spec',
    variable: 'var_spec',
  },
  rust: {
    function: 'function_item function_signature_item',
    struct: 'struct_item union_item',
    enum: 'enum_item',
    interface: 'trait_item',
    type: 'type_item',
    module: 'mod_item',
    constant: 'const_item static_item',
    macro: 'macro_definition',
    extension: 'impl_item',
  },
  cpp: {
    function: 'function_definition',
    class: 'class_specifier',
    struct: 'struct_specifier union_specifier',
    enum: 'enum_specifier',
    type: 'type_definition alias_declaration',
    macro: 'preproc_def preproc_function_def',
    variable: 'init_declarator',
  },
};
const KIND_BY_TYPE = new Map(
  Object.entries(KINDS).map(([grammar, kinds]) => [
    grammar,
    new Map(Object.entries(kinds).flatMap(([kind, types]) => types.split(' ').map((type) => [type, kind]))),
  ]),
);

const NAME_FIELDS = ['name', 'declarator', 'left', 'key', 'property'];
const NEEDS_FUNCTION_VALUE = /^(?:pair|assignment_expression|(?:public_)?field_definition)$/;
const FUNCTION_VALUE = /^(?:arrow_function|function_expression|generator_function)$/;
const IMPORTED_VALUE = /^(?:await\s+)?(?:require|import)\(/;
const HOLDS_LOCALS = new Set(['function', 'method', 'constructor', 'closure', 'property']);
const HOLDS_METHODS = new Set(['class', 'struct', 'interface', 'extension']);
const QUALIFIED_NAME =
  /^(?:([\p{L}\p{N}_$]+)(?:\.prototype\.|\.(?!prototype\.)|::))*([#~]?[\p{L}_$][\p{L}\p{N}_$-]*[?!=]?)$/u;

export function grammarOf({ grammar }: Language): Grammar | undefined {
  return grammar && KIND_BY_TYPE.has(grammar) ? (grammar as Grammar) : undefined;
}

/** Nothing if the text takes too long to parse. */
export async function withTree<Result>(
  grammar: Grammar,
  text: string,
  read: (root: Node) => Result,
): Promise<Result | undefined> {
  const parser = await parserFor(grammar);
  const deadline = performance.now() + PARSE_TIMEOUT_MS;
  const tree = parser.parse(text, null, { progressCallback: () => performance.now() > deadline });
  if (!tree) {
    parser.reset();
    return undefined;
  }
  try {
    return read(tree.rootNode);
  } finally {
    tree.delete();
  }
}

function nameNodeOf(node: Node): Node | undefined {
  if (node.type === 'impl_item') return node.childForFieldName('type') ?? undefined;
  if (node.type === 'const_element') return node.firstNamedChild ?? undefined;
  for (const field of NAME_FIELDS) {
    let name = node.childForFieldName(field);
    // C wraps a name in its pointers and parameters.
    while (name?.type.endsWith('_declarator'))
      name = name.childForFieldName('declarator') ?? name.firstNamedChild;
    if (name) return name;
  }
  return undefined;
}

/** What a node of a defining type really defines, if anything. */
function refinedKind(node: Node, kind: string, isLocal: boolean): string | undefined {
  const { type } = node;
  if (type.endsWith('_specifier') || type === 'mod_item')
    return node.childForFieldName('body') ? kind : undefined;
  if (kind !== 'variable' && kind !== 'constant' && !NEEDS_FUNCTION_VALUE.test(type)) return kind;
  const value = node.childForFieldName('value') ?? node.childForFieldName('right');
  if (value && FUNCTION_VALUE.test(value.type)) return kind === 'method' ? kind : 'function';
  if (isLocal || NEEDS_FUNCTION_VALUE.test(type)) return undefined;
  return value && IMPORTED_VALUE.test(value.text) ? undefined : kind;
}

function receiverOf(node: Node): string | undefined {
  return node.childForFieldName('receiver')?.descendantsOfType('type_identifier')[0]?.text;
}

/** In the order of the text. */
export function definitionsIn(root: Node, grammar: Grammar): Definition[] {
  const kinds = KIND_BY_TYPE.get(grammar)!;
  const definitions: Definition[] = [];
  const open: { end: number; kind: string; name?: string }[] = [];
  for (const node of root.descendantsOfType([...kinds.keys()])) {
    while (open.length > 0 && open.at(-1)!.end <= node.startIndex) open.pop();
    const isLocal = open.some((scope) => HOLDS_LOCALS.has(scope.kind));
    const kind = refinedKind(node, kinds.get(node.type)!, isLocal);
    if (kind === 'closure') open.push({ end: node.endIndex, kind });
    if (!kind || kind === 'closure') continue;
    const nameNode = nameNodeOf(node);
    const [, qualifier, name] = QUALIFIED_NAME.exec(nameNode?.text.replace(/<.*>/s, '') ?? '') ?? [];
    if (!nameNode || !name) continue;

    const named = open.filter((scope) => scope.name);
    const parent = named.at(-1);
    const { row: endRow, column: endColumn } = node.endPosition;
    const first = node.startPosition.row;
    definitions.push({
      name,
      kind: kind === 'function' && HOLDS_METHODS.has(parent?.kind ?? '') ? 'method' : kind,
      container:
        (/^(?:this|self|exports)$/.test(qualifier ?? '') ? undefined : qualifier) ??
        receiverOf(node) ??
        parent?.name,
      depth: named.length,
      line: nameNode.startPosition.row,
      first,
      last: endColumn === 0 ? Math.max(first, endRow - 1) : endRow,
    });
    open.push({ end: node.endIndex, kind, name });
  }
  return definitions;
}
