// Finds the original of a class, a field or a method, as R8's retrace does for one frame of a stack.
import { distinct, groupBy } from '../../platform/collections.js';
import { Clues, isMadeUp } from './fit.js';
import { R8_OWN_CODE, type Frame, type Range } from './format.js';
import { packageOf, type Mapping } from './mapping.js';
import { toDescriptor, type Signature } from './signatures.js';

const MAX_ALTERNATIVES = 3;

/** What a trace tells of a method. */
export interface BuiltMethod {
  owner: string;
  name: string;
  signature?: Signature;
  file?: string;
  line?: number;
}

export interface OriginalMethod {
  /** With its class. If the trace does not tell which of several it is, they stand with `|` between them. */
  name: string;
  signature?: Signature;
  place?: { file: string; line: number };
}

const nameOf = ({ owner, name }: Frame): string => `${owner}.${name}`;

function oneOf(names: string[]): string {
  const sorted = distinct(names).sort();
  return [...sorted.slice(0, MAX_ALTERNATIVES), ...(sorted.length > MAX_ALTERNATIVES ? ['…'] : [])].join('|');
}

/** The ranges of each overload. A comment on one of them holds for all. */
function overloadsIn(ranges: Range[]) {
  const outermost = ({ frames }: Range): Frame => frames.at(-1) as Frame;
  const keyOf = (range: Range): string => nameOf(outermost(range)) + toDescriptor(outermost(range));
  return [...groupBy(ranges, keyOf).values()].map((own) => {
    const frames = own.map(outermost);
    return {
      ranges: own,
      declared: frames[0] as Frame,
      residual: frames.find(({ residual }) => residual)?.residual,
      isSynthesized: frames.some(({ isSynthesized }) => isSynthesized),
    };
  });
}

/** Innermost first, without the frames that R8 added. */
function sourceFramesOf({ frames }: Range, isSynthesized: boolean): Frame[] {
  return (isSynthesized ? frames.slice(0, -1) : frames).filter((frame) => !R8_OWN_CODE.test(nameOf(frame)));
}

function lineIn({ lines }: Frame, range: Range, line: number): number {
  if (!lines) return line;
  const [first, last] = lines;
  return first === last || !range.lines ? first : Math.min(last, first + line - range.lines[0]);
}

export class Retracer {
  readonly clues = new Clues();

  /** Classes in the `doubted` packages keep their built names. */
  constructor(
    readonly mapping: Mapping,
    readonly doubted = new Set<string>(),
  ) {}

  /** A class, a primitive type or an array. */
  type(built: string): string {
    const [name = ''] = built.split('[', 1);
    const original = this.#isDoubted(name) ? undefined : this.mapping.originalOf(name);
    if (original === name) this.clues.kept.add(name);
    return (original ?? name) + built.slice(name.length);
  }

  /** The class of an object, which is open if R8 merged several. */
  objectType(built: string): string {
    return this.type(built) + (this.mapping.isMerged(built) && !this.#isDoubted(built) ? '|…' : '');
  }

  /** With its class. Undefined if this is another class of the same name. */
  field(owner: string, name: string): string | undefined {
    if (this.#isDoubted(owner)) return undefined;
    const originals = this.mapping.membersOf(owner)?.fields.get(name);
    const ownerName = this.type(owner);
    if (this.#isCheckable(owner, name)) {
      if (!originals) return void this.clues.lacking.set(`${owner}.${name}`, owner);
      this.clues.fields.add(`${owner}.${name}`);
    }
    return originals ? oneOf(originals) : `${ownerName}.${name}`;
  }

  /** Undefined if this is another class of the same name. */
  method({ owner, name, signature, file, line = -1 }: BuiltMethod): OriginalMethod | undefined {
    if (this.#isDoubted(owner)) return undefined;
    const id = /^r8-map-id-(.+)/.exec(file ?? '')?.[1];
    if (id && this.mapping.id && this.mapping.originalOf(owner) !== undefined) {
      this.clues[id === this.mapping.id ? 'hasItsId' : 'hasOtherId'] = true;
      if (id !== this.mapping.id) return undefined;
    }
    const ownerName = this.type(owner);
    const retraced = signature && {
      returns: this.type(signature.returns),
      parameters: signature.parameters.map((type) => this.type(type)),
    };
    const all = overloadsIn(this.mapping.membersOf(owner)?.ranges.get(name) ?? []);
    const agreeing = all.filter(
      ({ declared, residual }) =>
        signature &&
        retraced &&
        (residual ? residual === toDescriptor(signature) : toDescriptor(declared) === toDescriptor(retraced)),
    );
    // An older mapping does not say when R8 removed a parameter, so there no overload need agree.
    const overloads = agreeing.length > 0 || (signature && this.mapping.knowsSignatures) ? agreeing : all;
    const seen = `${owner}.${name}${signature ? toDescriptor(signature) : ''}`;
    if (this.#isCheckable(owner, name)) {
      if (overloads.length === 0) return void this.clues.lacking.set(seen, owner);
      this.clues[signature && agreeing.length === 0 ? 'unlike' : 'methods'].add(seen);
    }
    if (agreeing.length > 0 && signature?.parameters.length && isMadeUp(ownerName, name))
      this.clues.signatures.add(seen);

    const stacks = overloads.flatMap(({ ranges, isSynthesized }) =>
      ranges.map((range) => ({ range, frames: sourceFramesOf(range, isSynthesized) })),
    );
    const atLine = stacks.filter(({ range: { lines } }) => lines && lines[0] <= line && line <= lines[1]);
    // At a line, the innermost frame was running. A whole method is its outermost.
    const inSource =
      atLine.length > 0
        ? atLine.flatMap(({ frames }) => frames.slice(0, 1))
        : stacks.flatMap(({ frames }) => frames.slice(-1));
    // R8 lists an outline under its built package.
    const ownCode = overloads.map(({ declared }) =>
      R8_OWN_CODE.test(declared.owner) ? { ...declared, owner: ownerName } : declared,
    );
    const frames = inSource.length > 0 ? inSource : ownCode;
    const [frame] = frames;
    if (!frame) return { name: `${ownerName}.${name}`, signature: retraced };

    const isOne = frames.every(
      (other) => nameOf(other) + toDescriptor(other) === nameOf(frame) + toDescriptor(frame),
    );
    if (!isOne) return { name: oneOf(frames.map(nameOf)), signature: retraced };
    const isUnnumbered = stacks.every(({ range }) => !range.lines);
    const lines = (isUnnumbered ? stacks : atLine).flatMap(({ range, frames: [inner] }) =>
      inner ? lineIn(inner, range, line) : [],
    );
    const [sourceLine = 0, another] = distinct(lines);
    const place = {
      file: this.#fileOf(frame),
      line: another === undefined && sourceLine > 0 ? sourceLine : -1,
    };
    return { name: nameOf(frame), signature: frame, place };
  }

  #fileOf({ owner }: Frame): string {
    const [outer = ''] = owner.slice(owner.lastIndexOf('.') + 1).split('$');
    return (
      this.mapping.sourceFileOf(owner) ?? (/.Kt$/.test(outer) ? `${outer.slice(0, -2)}.kt` : `${outer}.java`)
    );
  }

  #isCheckable(owner: string, member: string): boolean {
    const original = this.mapping.originalOf(owner) ?? owner;
    return original !== owner && isMadeUp(original, member);
  }

  #isDoubted(built: string): boolean {
    return this.doubted.has(packageOf(built));
  }
}
