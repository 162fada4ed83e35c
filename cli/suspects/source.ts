// One file as it is at the end of the range, read only as far as a question needs.
import { posix } from 'node:path';
import {
  parseOutline,
  type Declaration,
  type Grammar,
  type Outline,
} from '../../services/knowledge/core/index.js';

const GRAMMARS = new Map<string, Grammar>([
  ['.kt', 'kotlin'],
  ['.java', 'java'],
  ...['.c', '.cc', '.cpp', '.cxx', '.h', '.hpp'].map((extension): [string, Grammar] => [extension, 'cpp']),
]);

/** In those without a grammar, traced blocks are found but declarations are not. */
export const CODE_EXTENSIONS = [...GRAMMARS.keys(), '.dart', '.js', '.jsx', '.ts', '.tsx', '.rs', '.cs'];

/** A closing quote is optional, so that nothing is ever read twice. */
const COMMENT_OR_STRING =
  /\/\/[^\n]*|\/\*[^]*?(?:\*\/|$)|"""[^]*?(?:"""|$)|"(?:\\.|\$\{[^}\n]{0,200}\}|[^"\\\n])*"?|'(?:\\.|[^'\\\n]){0,200}'|`[^`\n]{0,200}`/g;

/** How likely a change to a file is to reach the app's users. The first that matches holds. */
const ROLES: [RegExp, number][] = [
  [/\.(md|mdx|rst|adoc|txt|html|api|lock|svg|log)$|(^|\/)(docs?|\.github)\//i, 0.1],
  [/(^|\/)(generated|build\/(outputs|intermediates|tmp))\/|\.(g|pb|gen|generated)\.\w+$/, 0.15],
  [/(^|\/)src\/(test|[a-z]\w*Test)\w*\/|(^|\/)(tests?|testing|__tests__|[\w-]+-(tests?|testing))\//, 0.15],
  [/(Tests?|Benchmarks?|[._](test|spec))\.\w+$|(^|\/)(macro|micro)?benchmarks?\//, 0.15],
  [/(^|\/)src\/debug\//, 0.3],
];

export const roleOf = (path: string): number => ROLES.find(([pattern]) => pattern.test(path))?.[1] ?? 1;
export const isCode = (path: string): boolean => CODE_EXTENSIONS.includes(posix.extname(path));
export const stemOf = (path: string): string => posix.parse(path).name;

export interface Literal {
  start: number;
  end: number;
  /** Between its quotes, as written. */
  text: string;
}

export interface Named extends Declaration {
  name: string;
  isType: boolean;
  /** For a type, those that it extends or implements. */
  supertypes: string[];
  owner?: Named;
}

export class Source {
  readonly role: number;
  #scan?: { code: string; literals: Literal[] };
  #lineStarts?: number[];
  #words?: Set<string>;
  #outline?: Promise<{ package?: string; declarations: Named[] }>;

  constructor(
    readonly path: string,
    readonly text: string,
  ) {
    this.role = roleOf(path);
  }

  /** The text with its comments and the insides of its strings blanked out. Every offset stays. */
  get code(): string {
    return (this.#scan ??= this.#scanned()).code;
  }

  get literals(): Literal[] {
    return (this.#scan ??= this.#scanned()).literals;
  }

  get words(): Set<string> {
    return (this.#words ??= new Set(this.code.match(/[\p{L}_][\p{L}\p{N}_]*/gu)));
  }

  get #starts(): number[] {
    return (this.#lineStarts ??= [0, ...Array.from(this.text.matchAll(/\n/g), ({ index }) => index + 1)]);
  }

  lineAt(offset: number): number {
    let [low, high] = [0, this.#starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((this.#starts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  }

  line(number: number, of: 'text' | 'code' = 'text'): string {
    return this[of].slice(this.#starts[number - 1] ?? this.text.length, this.#starts[number]);
  }

  /** Just past the bracket that closes the one at `offset` or, if there is none there, the block around it. */
  closeOf(offset: number): number {
    const { code } = this;
    let depth = '({['.includes(code.charAt(offset)) ? 0 : 1;
    for (let index = offset; index < code.length; index++) {
      if ('({['.includes(code.charAt(index))) depth++;
      else if (')}]'.includes(code.charAt(index)) && --depth === 0) return index + 1;
    }
    return code.length;
  }

  outline(): Promise<{ package?: string; declarations: Named[] }> {
    const grammar = GRAMMARS.get(posix.extname(this.path));
    return (this.#outline ??= grammar
      ? parseOutline(this.text, grammar).then((outline) => this.#named(outline))
      : Promise.resolve({ declarations: [] }));
  }

  /** The innermost. */
  async declarationAt(offset: number): Promise<Named | undefined> {
    return (await this.outline()).declarations.findLast(({ start, end }) => start <= offset && offset < end);
  }

  #scanned(): { code: string; literals: Literal[] } {
    const literals: Literal[] = [];
    if (!isCode(this.path)) return { code: this.text, literals };
    const code = this.text.replaceAll(COMMENT_OR_STRING, (found: string, start: number) => {
      const blank = found.replaceAll(/[^\n]/g, ' ');
      if (found.startsWith('/') || found.length < 2) return blank;
      const quotes = found.startsWith('"""') ? 3 : 1;
      literals.push({ start, end: start + found.length, text: found.slice(quotes, -quotes) });
      return `"${blank.slice(1, -1)}"`;
    });
    return { code, literals };
  }

  #named(outline: Outline): { package?: string; declarations: Named[] } {
    const declarations: Named[] = [];
    for (const declaration of outline.declarations) {
      const { start, end, line, path } = declaration;
      const name = path.at(-1) ?? '';
      const isType =
        /\b(class|object|interface|enum|record|struct)\s+(\w+)/.exec(this.line(line, 'code'))?.[2] === name;
      const [header = ''] = isType ? this.code.slice(this.#starts[line - 1], end).split('{', 1) : [];
      const [, inherited = ''] = /(?::|\bextends\b|\bimplements\b)([^]*)/.exec(withoutBrackets(header)) ?? [];
      let owner = declarations.at(-1);
      while (owner && owner.end <= start) owner = owner.owner;
      declarations.push({
        ...declaration,
        name,
        isType,
        owner,
        supertypes: inherited.match(/\b\p{Lu}\w*/gu) ?? [],
      });
    }
    return { package: outline.package, declarations };
  }
}

/** What lies outside all parentheses and type arguments. */
function withoutBrackets(code: string): string {
  let depth = 0;
  return [...code.replaceAll('->', '')]
    .filter((char) => ('(<'.includes(char) ? ++depth < 0 : ')>'.includes(char) ? --depth < 0 : depth === 0))
    .join('');
}
