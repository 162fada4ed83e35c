import type Type from 'typebox';
import Value from 'typebox/value';
import { isMap, isNode, isScalar, LineCounter, parseDocument, visit, type Document } from 'yaml';
import { CodedError, messageOf } from '../../platform/errors.js';
import { isNestedBeyond } from '../../platform/nesting.js';

export const MAX_SOURCE_LENGTH = 1_000_000;
const MAX_EXPANDED_LENGTH = 2 * MAX_SOURCE_LENGTH;
const MAX_NESTING = 64;
/** NUL and lone surrogates, which neither SQL nor the database can hold. */
const NO_TEXT = /[\0\p{Cs}]/u;
const NO_TEXT_PROBLEM = 'holds a NUL or a broken character. Save it as UTF-8.';

export type Path = (string | number)[];

export const atLine = (filename: string, line: number, problem: string): string =>
  `${filename}: line ${line}: ${problem}`;

/** Refuses a Skill or fragment that is too long, or is not text. */
export function checkSource(source: string, filename: string): void {
  if (source.length > MAX_SOURCE_LENGTH)
    throw new CodedError('invalid_skill', `${filename}: is longer than ${MAX_SOURCE_LENGTH} characters.`);
  const index = source.search(NO_TEXT);
  if (index < 0) return;
  const line = source.slice(0, index).split('\n').length;
  throw new CodedError('invalid_skill', atLine(filename, line, NO_TEXT_PROBLEM));
}

/** A YAML file as plain data, which knows the line of each of its parts. */
export class YamlFile {
  readonly content: unknown;
  readonly #lines = new LineCounter();
  readonly #document: Document;

  constructor(
    source: string,
    readonly filename: string,
  ) {
    checkSource(source, filename);
    const options = { merge: true, prettyErrors: false, resolveKnownTags: false, logLevel: 'error' } as const;
    this.#document = parseDocument(source, { ...options, lineCounter: this.#lines });
    const [error] = this.#document.errors;
    if (error) throw this.#refusal(error.pos[0], `${error.message}.`);
    let lastAlias = 0;
    try {
      visit(this.#document, {
        Alias: (_key, { range }) => void (lastAlias = range?.[0] ?? 0),
        Scalar: (_key, { value, range }) => {
          if (NO_TEXT.test(String(value))) throw this.#refusal(range?.[0] ?? 0, NO_TEXT_PROBLEM);
        },
      });
      this.content = toPlainData(this.#document.toJS());
    } catch (error) {
      throw error instanceof CodedError ? error : this.#refusal(lastAlias, `${messageOf(error)}.`);
    }
  }

  /** Where the path is not written out, as under an alias, the line of the nearest part that is. */
  lineOf(path: Path): number {
    const node: unknown = this.#document.getIn(path, true);
    if (isNode(node) && node.range) return this.#lines.linePos(node.range[0]).line;
    return path.length > 0 ? this.lineOf(path.slice(0, -1)) : 1;
  }

  /** The keys of a map as they are written, with those that have no value. Under an alias or a merge, its line stands in. */
  keysAt(path: Path): { key: string; line: number }[] {
    const node: unknown = this.#document.getIn(path, true);
    const written = (isMap(node) ? node.items : []).flatMap(({ key }) =>
      isScalar(key) && key.range && key.source !== '<<'
        ? { key: String(key.value), line: this.#lines.linePos(key.range[0]).line }
        : [],
    );
    const value = path.reduce<unknown>(
      (part, step) => (part as Record<string, unknown>)[step],
      this.content ?? {},
    );
    return [...written, ...Object.keys(value as object).map((key) => ({ key, line: this.lineOf(path) }))];
  }

  describe(path: Path, problem: string): string {
    return atLine(this.filename, this.lineOf(path), `${path.join('.') || 'the Skill'} ${problem}.`);
  }

  problemAt(path: Path, problem: string): CodedError {
    return new CodedError('invalid_skill', this.describe(path, problem));
  }

  checked<Schema extends Type.TSchema>(schema: Schema, value: unknown, path: Path): Type.Static<Schema> {
    if (Value.Check(schema, value)) return value;
    // Of a union's complaints, the deepest is about the form that the author meant.
    const errors = Value.Errors(schema, value);
    const error = errors
      .filter(({ instancePath }) => instancePath.startsWith(errors[0]?.instancePath ?? ''))
      .sort((a, b) => b.instancePath.length - a.instancePath.length)[0];
    const problem =
      error?.keyword === 'enum' ? `must be one of ${error.params.allowedValues.join(', ')}` : error?.message;
    throw this.problemAt(
      [...path, ...(error?.instancePath.split('/').slice(1) ?? [])],
      problem ?? 'is not valid',
    );
  }

  #refusal(offset: number, problem: string): CodedError {
    return new CodedError('invalid_skill', atLine(this.filename, this.#lines.linePos(offset).line, problem));
  }
}

function toPlainData(value: unknown): unknown {
  if (isNestedBeyond(value, MAX_NESTING))
    throw new RangeError(`It is nested more than ${MAX_NESTING} deep, or an alias holds itself`);
  const json = JSON.stringify(value);
  if (json.length > MAX_EXPANDED_LENGTH)
    throw new RangeError(`With its aliases written out it is longer than ${MAX_EXPANDED_LENGTH} characters`);
  // An empty key, as in `inputs:`, means the same as no key.
  return JSON.parse(json, function (this: unknown, _key, part: unknown) {
    return Array.isArray(this) ? part : (part ?? undefined);
  });
}
