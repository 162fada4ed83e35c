// The lines of a mapping, as R8 and ProGuard write them.

/** A method as its source declares it. */
export interface Frame {
  /** Not always the class that it is listed under: code is inlined, moved and merged. */
  owner: string;
  name: string;
  returns: string;
  parameters: string[];
  lines?: Lines;
  isSynthesized?: boolean;
  /** Its descriptor in the built app, where R8 changed more than the names in it. */
  residual?: string;
}

export type Lines = [first: number, last: number];

/** Some lines of a built method, and the methods that they came from, innermost first. */
export interface Range {
  lines?: Lines;
  frames: Frame[];
}

/** A class's members, by their names in the built app. */
export interface Members {
  sourceFile?: string;
  /** Each with its class. */
  fields: Map<string, string[]>;
  ranges: Map<string, Range[]>;
}

const MEMBER =
  /^(?:(\d+) ?: ?(\d+) ?: ?)?([^\s(]+) ([^(]+)(?:\(([^)]*)\)(?: ?: ?(-?\d+)(?: ?: ?(-?\d+))?)?)?$/;
const CLASS_NAME = /^[^\p{Cc}\s:;()<>"'=,/\\{}]+$/u;

export const isComment = (trimmed: string): boolean => trimmed === '' || trimmed.startsWith('#');

function sidesOf(line: string): [original: string, built: string] {
  const arrow = line.lastIndexOf('->');
  return [line.slice(0, Math.max(0, arrow)).trim(), line.slice(arrow + 2).trim()];
}

/** Reads `com.shop.Cart -> a.b:`. */
export function classNamesIn(trimmed: string): [original: string, built: string] | undefined {
  const names = trimmed.endsWith(':') ? sidesOf(trimmed.slice(0, -1)) : undefined;
  return names?.every((name) => CLASS_NAME.test(name)) ? names : undefined;
}

/** Whether a file that begins with this text is meant as a mapping. */
export function isMappingText(start: string): boolean {
  const [first = ''] = /^[^\S\r\n]*[^#\s].*/m.exec(start) ?? [];
  return classNamesIn(first.trim()) !== undefined;
}

/** R8's description writes this JSON with single quotes, and R8 itself with double ones. */
const valueIn = (comment: string, key: string): string | undefined =>
  new RegExp(`["']${key}["'] ?: ?["']([^"'\\p{Cc}]*)`, 'u').exec(comment)?.[1];

export const versionIn = (comment: string): number =>
  valueIn(comment, 'id') === 'com.android.tools.r8.mapping' ? Number(valueIn(comment, 'version')) : NaN;

/** Reads `# pg_map_id: 6db5a59`. */
export const idIn = (comment: string): string | undefined => /^# ?pg_map_id: ?(\S+)$/.exec(comment)?.[1];

/** R8's own classes and methods. They are not marked where they are inlined, and their names hold hashes. */
export const R8_OWN_CODE = /\$\$(External|Internal)Synthetic|-\$\$(Nest|Lambda)\$|\$r8\$lambda\$/;

const linesOf = (first?: string, last = first): Lines | undefined =>
  first === undefined ? undefined : [Number(first), Number(last)];

function add<T>(lists: Map<string, T[]>, key: string, item: T): void {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}

/** Reads the lines below that of the class `className`. */
export function membersIn(className: string, text: string): Members {
  const members: Members = { fields: new Map(), ranges: new Map() };
  let last: { built: string; range: Range; frame: Frame } | undefined;

  function note(comment: string): void {
    const id = valueIn(comment, 'id');
    if (id === 'sourceFile') members.sourceFile ??= valueIn(comment, 'fileName');
    if (last && id === 'com.android.tools.r8.synthesized') last.frame.isSynthesized = true;
    if (last && id === 'com.android.tools.r8.residualsignature')
      last.frame.residual = valueIn(comment, 'signature');
  }

  for (const line of text.split('\n').map((spaced) => spaced.replaceAll(/\s+/g, ' '))) {
    if (isComment(line)) {
      note(line);
      continue;
    }
    const [original, built] = sidesOf(line);
    const [, first, end, returns, written, parameters, from, to] = MEMBER.exec(original) ?? [];
    const previous = last;
    last = undefined;
    if (returns === undefined || written === undefined) continue;
    const dot = written.lastIndexOf('.');
    const [owner, name] = [dot < 0 ? className : written.slice(0, dot), written.slice(dot + 1).trim()];
    if (parameters === undefined) {
      add(members.fields, built, `${R8_OWN_CODE.test(owner) ? className : owner}.${name}`);
      continue;
    }
    const frame = {
      owner,
      name,
      returns,
      parameters: parameters.match(/[^ ,]+/g) ?? [],
      lines: linesOf(from, to),
    };
    const lines = linesOf(first, end);
    // A caller repeats the range of what was inlined into it, and names the line of the call.
    const isCaller =
      previous?.built === built &&
      !previous.frame.residual &&
      lines &&
      frame.lines &&
      String(lines) === String(previous.range.lines);
    const range = isCaller ? previous.range : { lines, frames: [] };
    if (!isCaller) add(members.ranges, built, range);
    range.frames.push(frame);
    last = { built, range, frame };
  }
  return members;
}
