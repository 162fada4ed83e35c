import { Language, Parser, type Node } from 'web-tree-sitter';
import { packagePath } from '../../platform/package-info.js';

export interface Declaration {
  /** Offsets in the text. The comments just above it are part of it. */
  start: number;
  end: number;
  line: number;
  /** From the package down to its own name. */
  path: string[];
}

export interface Outline {
  package?: string;
  /** In the order of the text, outer before inner. */
  declarations: Declaration[];
}

const MAX_PARSE_MS = 5000;
const MAX_NAME_CHARS = 200;
const MAX_DEPTH = 32;
const NAMESPACE = 'namespace_definition';
const KOTLIN_DECLARATION =
  /^\s*(?:@?\w+ ){0,6}(?:class|interface|object|fun(?! interface )(?: <[^(]{1,200}>)?) (?:[\w<>?]{1,200}\.)?(\w{1,200})/;

const declarations = (...kinds: string[]): string[] => kinds.map((kind) => `${kind}_declaration`);

/** The node types at which each grammar's text is split. */
const GRAMMARS = {
  java: declarations(
    'class',
    'interface',
    'enum',
    'record',
    'annotation_type',
    'method',
    'constructor',
    'compact_constructor',
  ),
  kotlin: [...declarations('class', 'object', 'function'), 'secondary_constructor'],
  cpp: [NAMESPACE, 'class_specifier', 'struct_specifier', 'function_definition'],
};

export type Grammar = keyof typeof GRAMMARS;

const parsers = new Map<Grammar, Parser>();

async function parserFor(grammar: Grammar): Promise<Parser> {
  if (parsers.size === 0) await Parser.init();
  const wasm = packagePath('vendor/grammars', grammar, `tree-sitter-${grammar}.wasm`);
  const parser = parsers.get(grammar) ?? new Parser().setLanguage(await Language.load(wasm));
  parsers.set(grammar, parser);
  return parser;
}

function nameOf(node: Node): Node | null {
  // `struct stat info;` only uses the name.
  if (node.type.endsWith('_specifier') && !node.childForFieldName('body')) return null;
  if (node.type === 'secondary_constructor') return node.parent?.parent?.childForFieldName('name') ?? null;
  let name = node.childForFieldName('name') ?? node.childForFieldName('declarator');
  while (name?.type.endsWith('_declarator'))
    name = name.childForFieldName('declarator') ?? name.lastNamedChild;
  return name;
}

/** Where the comment lines that stand directly above an offset begin. */
function withComments(text: string, offset: number, floor: number): number {
  const above = text.slice(floor, offset).split('\n');
  if (above.at(-1)?.trim()) return offset;
  const kept = above.slice(
    0,
    1 +
      above.findLastIndex(
        (line, index) => index < above.length - 1 && !/^\s*(\/\/|\/\*|\*|@|template\b)/.test(line),
      ),
  );
  return kept.reduce((start, line) => start + line.length + 1, floor);
}

function outlineOf(root: Node, text: string, grammar: Grammar): Outline {
  const header = root.namedChildren.find(({ type }) => type.startsWith('package_'));
  const written = header?.namedChildren.find(({ type }) => type.endsWith('identifier'))?.text;
  const declared = written?.slice(0, MAX_NAME_CHARS).replaceAll(/[`\s\p{Cs}]/gu, '');
  const found: Declaration[] = [];
  const open: Pick<Declaration, 'end' | 'path'>[] = [];
  let floor = 0;
  for (const node of root.descendantsOfType(GRAMMARS[grammar])) {
    while ((open.at(-1)?.end ?? Infinity) <= node.startIndex) floor = open.pop()?.end ?? floor;
    const name = open.length < MAX_DEPTH && nameOf(node);
    if (!name || !name.text || name.text.length > MAX_NAME_CHARS) continue;
    const own = name.text
      .replaceAll(/<[^:]*>|`/g, '')
      .split('::')
      .map((part) => part.trim())
      .filter(Boolean);
    const path = [...(open.at(-1)?.path ?? declared?.split('.') ?? []), ...own];
    const [start, end] = [withComments(text, node.startIndex, floor), node.endIndex];
    open.push({ end, path });
    floor = node.startIndex;
    const line = (node.type === 'secondary_constructor' ? node : name).startPosition.row + 1;
    if (node.type !== NAMESPACE) found.push({ start, end, line, path });
  }
  return { package: declared, declarations: found };
}

/** Kotlin's grammar lags behind the language, and one line that it cannot read can cost it a whole class. */
function recovered(parsed: Outline, text: string): Outline {
  const { declarations } = outlineByLines(text, KOTLIN_DECLARATION, parsed.package?.split('.'));
  return declarations.length > parsed.declarations.length ? { ...parsed, declarations } : parsed;
}

/** One call at a time. A text that takes too long to parse has no declarations. */
export async function parseOutline(text: string, grammar: Grammar): Promise<Outline> {
  const parser = await parserFor(grammar);
  const deadline = performance.now() + MAX_PARSE_MS;
  const tree = parser.parse(text, null, { progressCallback: () => performance.now() > deadline });
  try {
    if (!tree) return { declarations: [] };
    const parsed = outlineOf(tree.rootNode, text, grammar);
    return grammar === 'kotlin' && tree.rootNode.hasError ? recovered(parsed, text) : parsed;
  } finally {
    tree?.delete();
    parser.reset();
  }
}

/**
 * Without a grammar: each line that matches begins a part, named by the pattern's group if it has one. A named part
 * ends at the next statement that is not indented further.
 */
export function outlineByLines(text: string, begins: RegExp, outermost: string[] = []): Outline {
  const found: Declaration[] = [];
  const open: { indent: number; declaration: Declaration }[] = [];
  let start = 0;
  for (const [index, line] of text.split('\n').entries()) {
    const match = begins.exec(line);
    const indent = line.search(/\S/);
    const isNamed = (open.at(-1)?.declaration.path.length ?? 0) > 0;
    if (match ?? (isNamed && /^\s*[\w@]/.test(line))) {
      const depth = Math.min(open.filter((outer) => outer.indent < indent).length, MAX_DEPTH - 1);
      for (const { declaration } of open.splice(depth)) declaration.end = start;
    }
    if (match) {
      const path = [...(open.at(-1)?.declaration.path ?? outermost), ...match.slice(1)];
      const declaration = { start, end: text.length, line: index + 1, path };
      found.push(declaration);
      open.push({ indent, declaration });
    }
    start += line.length + 1;
  }
  return { declarations: found };
}
