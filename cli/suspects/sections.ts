// Finds the code that a trace section of the app's own encloses.
import { regionOf, type Clue, type Region } from './clues.js';
import type { Range } from './range.js';
import type { Literal, Source } from './source.js';
import { coverage, HOLE, isDistinctive, templateOf } from './templates.js';

/** For git, which finds the files in which `TRACING` may match. */
export const TRACING_FILES =
  '([Tt]race|TRACE|Section|startSync|timeSync)[A-Za-z_]*(<[^>]*>)? ?\\( *([^) ]|$)';
const TRACING = /\b\w{0,40}(?:[Tt]race|TRACE|Section|startSync|timeSync)\w{0,40}(?:<[^>\n]{0,80}>)? ?\(/g;
const NOT_TRACING = /stacktrace|SectionMetric|^end|^traceEnd/i;
const LOGGING = /\b(?:Log|Timber|log|logger|LOG|LOGGER)\.\w*$/;
const BEGIN_OR_END =
  /\b(?:(beginSection|traceBegin|ATRACE_BEGIN|ATrace_beginSection|startSync)|endSection|traceEnd|ATRACE_END|ATrace_endSection|finishSync)\b/g;
const DEFINED = /(?:#define\s+(\w+)\s+|(\w+)(?:\[\])?\s*(?::\s*String\??\s*)?=\s*|\b([A-Z]\w*)\(\s*)$/;
const MAX_ARGUMENTS_CHARS = 1000;
const MAX_PLACES_A_FILE = 500;

interface Call {
  start: number;
  /** Its opening parenthesis. */
  open: number;
  templates: string[];
}

/** What the strings of one range say. Each file is read once for all clues. */
export function sectionFinder(range: Range): (clue: Clue) => Promise<Region[]> {
  const constantsBy = new Map<Source, Map<string, string>>();
  const callsBy = new Map<Source, Call[]>();

  function constantsOf(source: Source): Map<string, string> {
    const constants = constantsBy.get(source) ?? new Map<string, string>();
    if (constantsBy.has(source)) return constants;
    constantsBy.set(source, constants);
    for (const { start, end, text } of source.literals) {
      const name = DEFINED.exec(source.code.slice(Math.max(0, start - 100), start))
        ?.slice(1)
        .find(Boolean);
      const goesOn = /^\s*\+/.test(source.code.slice(end, end + 40));
      if (name && !constants.has(name))
        constants.set(name, templateOf(text, (inner) => constants.get(inner)) + (goesOn ? HOLE : ''));
    }
    return constants;
  }

  /** Of a constant, an enum's entry or a class's name. */
  function valueOf(expression: string, source: Source): string | undefined {
    const [, className] = /^(\p{Lu}\w*)(?:::class|\.class)\b.*[sS]impleName/u.exec(expression) ?? [];
    if (className ?? !/^[\w.:]+$/.test(expression)) return className;
    const names = expression.split(/[.:]+/).reverse();
    for (const [index, name] of names.entries()) {
      const qualifier = names[index + 1] ?? '';
      const own = constantsOf(source).get(name);
      if (
        own !== undefined &&
        (!qualifier || !range.pathsNamed(qualifier).some((path) => path !== source.path))
      )
        return own;
      if (!/^(\p{Lu}|k\p{Lu})/u.test(name)) continue;
      const definers = [...range.sources.values()].filter(
        (other) =>
          other.text.includes(name) && other.text.includes(qualifier) && constantsOf(other).has(name),
      );
      const [definer, rival] =
        definers.length > 1 ? definers.filter(({ path }) => path.includes(`/${qualifier}.`)) : definers;
      if (definer && !rival) return constantsOf(definer).get(name);
    }
    return undefined;
  }

  /** Each argument as a template. An operand of `+` is its first string, as in `format("…", x)`, or else a constant. */
  function templatesAt(source: Source, open: number): string[] {
    const { code } = source;
    const templates = [''];
    let [depth, from] = [0, open + 1];
    for (let index = from; index < open + MAX_ARGUMENTS_CHARS && depth >= 0; index++) {
      const char = code.charAt(index);
      depth += '({['.includes(char) ? 1 : ')}]'.includes(char) ? -1 : 0;
      if (depth > 0 || (depth === 0 && char !== '+' && char !== ',')) continue;
      const literal = source.literals.find(({ start }) => start >= from && start < index);
      const operand = code
        .slice(from, index)
        .replace(/^\s*\w+\s*=(?!=)/, '')
        .trim();
      const value = literal
        ? templateOf(literal.text, (inner) => valueOf(inner.trim(), source))
        : valueOf(operand, source);
      templates.push(`${templates.pop()}${value ?? HOLE}`, ...(char === ',' ? [''] : []));
      from = index + 1;
    }
    return templates;
  }

  function callsOf(source: Source): Call[] {
    const calls =
      callsBy.get(source) ??
      [...(source.text.search(TRACING) < 0 ? [] : source.code.matchAll(TRACING))]
        .filter(
          ({ 0: callee, index }) =>
            !NOT_TRACING.test(callee) && !LOGGING.test(source.code.slice(Math.max(0, index - 10), index)),
        )
        .slice(0, MAX_PLACES_A_FILE)
        .map(({ 0: callee, index }) => {
          const open = index + callee.length - 1;
          return { start: index, open, templates: templatesAt(source, open) };
        });
    callsBy.set(source, calls);
    return calls;
  }

  return async (clue) => {
    const regions: Region[] = [];
    const words = clue.name.match(/\p{L}{3,}/gu) ?? [];
    for (const source of range.everySource()) {
      const calls = clue.isThread ? [] : callsOf(source);
      for (const call of calls) {
        const share = Math.max(...call.templates.map((template) => coverage(template, clue)));
        // What a template leaves open is often the name of the class that it stands in.
        const isConfirmed = share > 0 && words.every((word) => source.text.includes(word));
        if (share >= 0.25 || isConfirmed)
          regions.push(await blockOf(source, call, share === 1 ? 1 : isConfirmed ? 0.9 : 0.4 + share / 2));
      }
      if (!isDistinctive(clue.name) && !clue.isThread) continue;
      const spelt = (words.some((word) => source.text.includes(word)) ? source.literals : []).filter(
        ({ text }) =>
          coverage(
            templateOf(text, () => undefined),
            clue,
          ) >= 0.8,
      );
      for (const literal of spelt.slice(0, MAX_PLACES_A_FILE)) {
        const call = calls.findLast(({ open }) => open < literal.start);
        if (!call || source.closeOf(call.open) <= literal.start)
          regions.push(...(await aroundString(source, literal, clue)));
      }
    }
    return regions;
  };
}

/** A lambda after the call, or else up to the section's end, or else to the end of the scope. */
async function endOf(source: Source, { start, open }: Pick<Call, 'start' | 'open'>): Promise<number> {
  const { code } = source;
  const close = source.closeOf(open);
  const lambda = /^[ \t]*(?:\.use\s*)?\{/.exec(code.slice(close, close + 40));
  if (lambda) return source.closeOf(close + lambda[0].length - 1);
  if (/[{>]|::(?!class)/.test(code.slice(open, close)) && !/begin/i.test(code.slice(start, open)))
    return close;
  const declaration = await source.declarationAt(start);
  if (code.charAt(start - 1) === '@') return declaration?.end ?? close;
  const scopeEnd = source.closeOf(close);
  let depth = 1;
  for (const { 1: begins, index } of code.slice(close, declaration?.end ?? scopeEnd).matchAll(BEGIN_OR_END))
    if ((depth += begins ? 1 : -1) === 0 && /begin|start/i.test(code.slice(start, open)))
      return close + index;
  return scopeEnd;
}

async function blockOf(source: Source, call: Pick<Call, 'start' | 'open'>, weight: number): Promise<Region> {
  const { start, open } = call;
  const close = source.closeOf(open);
  const named = source.literals.find((literal) => literal.start > open && literal.start < close);
  const line = source.lineAt(named?.start ?? start);
  const text = named ? source.text.slice(named.start, named.end) : source.text.slice(open, close);
  return {
    ...regionOf(source, { start, end: await endOf(source, call) }, weight),
    naming: { line, text: text.split('\n')[0] ?? '' },
    leadsOn: true,
    entry: await source.declarationAt(start),
  };
}

/** The name outside a call that we know: in a wrapper of the app's own, a constant or the making of a thread. */
async function aroundString(source: Source, literal: Literal, { isThread }: Clue): Promise<Region[]> {
  const before = source.code.slice(Math.max(0, literal.start - 200), literal.start);
  const call = /\b\w+\((?=[^()]*$)/.exec(before);
  const start = literal.start - before.length + (call?.index ?? 0);
  const open = start + (call?.[0].length ?? 0) - 1;
  if (call && LOGGING.test(before.slice(0, call.index))) return [];
  const hasBlock = call && /\{|->/.test(source.code.slice(open, source.closeOf(open) + 2));
  if (hasBlock) return [await blockOf(source, { start, open }, 0.8)];
  const owner = isThread ? await source.declarationAt(literal.start) : undefined;
  const naming = { line: source.lineAt(literal.start), text: source.text.slice(literal.start, literal.end) };
  return [{ ...regionOf(source, literal, 0.5), naming }, ...(owner ? [regionOf(source, owner, 0.5)] : [])];
}
