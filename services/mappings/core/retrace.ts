// Finds the original of a class, a field or a method, as R8's retrace does for one frame of a stack.
import { distinct, groupBy } from '../../platform/collections.js';
import type { Frame, Range } from './format.js';
import type { Mapping } from './mapping.js';
import { toDescriptor, type Signature } from './signatures.js';

const MAX_ALTERNATIVES = 3;
/** R8 may leave out a member whose name it kept, but never one that it named. */
const MADE_UP_NAME = /^[a-zA-Z][a-zA-Z0-9]?$/;
/** Where it is inlined, R8's own code is not marked. */
const R8_OWN_CODE = /\$\$(External|Internal)Synthetic|-\$\$(Nest|Lambda)\$|\$r8\$lambda\$/;

/** What a trace tells of a method. */
export interface BuiltMethod {
  owner: string;
  name: string;
  signature?: Signature;
  line?: number;
}

export interface OriginalMethod {
  /** With its class. If the trace does not tell which of several it is, they stand with `|` between them. */
  name: string;
  signature?: Signature;
  place?: { file: string; line: number };
}

/** How well the names that were looked up bear out that the mapping is theirs. */
export interface Fit {
  /** Classes that have their own name in the built app. */
  kept: Set<string>;
  /** Members with a made-up name that their class has, and has not. */
  found: number;
  lacking: number;
  /** Those of the found whose parameters were known, and agree. */
  foundWithParameters: number;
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
  readonly fit: Fit = { kept: new Set(), found: 0, lacking: 0, foundWithParameters: 0 };

  constructor(readonly mapping: Mapping) {}

  /** A class, a primitive type or an array. */
  type(built: string): string {
    const [name = ''] = built.split('[', 1);
    const original = this.mapping.originalOf(name);
    if (original === name) this.fit.kept.add(name);
    return (original ?? name) + built.slice(name.length);
  }

  /** With its class. Undefined if this is another class of the same name. */
  field(owner: string, name: string): string | undefined {
    const originals = this.mapping.membersOf(owner)?.fields.get(name);
    const ownerName = this.type(owner);
    if (!this.#bearsOut(owner, name, originals !== undefined)) return undefined;
    return originals ? oneOf(originals) : `${ownerName}.${name}`;
  }

  /** Undefined if this is another class of the same name. */
  method({ owner, name, signature, line = 0 }: BuiltMethod): OriginalMethod | undefined {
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
    if (!this.#bearsOut(owner, name, overloads.length > 0)) return undefined;
    if (agreeing.length > 0 && signature?.parameters.length && MADE_UP_NAME.test(name))
      this.fit.foundWithParameters++;

    const stacks = overloads.flatMap(({ ranges, isSynthesized }) =>
      ranges.map((range) => ({ range, frames: sourceFramesOf(range, isSynthesized) })),
    );
    const atLine = stacks.filter(
      ({ range: { lines } }) => line > 0 && lines && lines[0] <= line && line <= lines[1],
    );
    // At a line, the innermost frame was running. A whole method is its outermost.
    const inSource =
      atLine.length > 0
        ? atLine.flatMap(({ frames }) => frames.slice(0, 1))
        : stacks.flatMap(({ frames }) => frames.slice(-1));
    const frames = inSource.length > 0 ? inSource : overloads.map(({ declared }) => declared);
    const [frame] = frames;
    if (!frame) return { name: `${ownerName}.${name}`, signature: retraced };

    const isOne = frames.every(
      (other) => nameOf(other) + toDescriptor(other) === nameOf(frame) + toDescriptor(frame),
    );
    if (!isOne) return { name: oneOf(frames.map(nameOf)), signature: retraced };
    const range = atLine.find((stack) => stack.frames[0] === frame)?.range;
    const isUnnumbered = stacks.every((stack) => !stack.range.lines);
    const sourceLine = range ? lineIn(frame, range, line) : isUnnumbered ? (frame.lines?.[0] ?? line) : -1;
    return { name: nameOf(frame), signature: frame, place: { file: this.#fileOf(frame), line: sourceLine } };
  }

  #fileOf({ owner }: Frame): string {
    const [outer = ''] = owner.slice(owner.lastIndexOf('.') + 1).split('$');
    return (
      this.mapping.sourceFileOf(owner) ?? (/.Kt$/.test(outer) ? `${outer.slice(0, -2)}.kt` : `${outer}.java`)
    );
  }

  #bearsOut(owner: string, member: string, isListed: boolean): boolean {
    const original = this.mapping.originalOf(owner);
    if (original === undefined || original === owner || !MADE_UP_NAME.test(member)) return true;
    this.fit[isListed ? 'found' : 'lacking']++;
    return isListed;
  }
}
