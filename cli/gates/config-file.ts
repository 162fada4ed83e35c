// tracehound.yaml: an app's rules and budgets, kept in its repository.
import { existsSync } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import { dirname, join, relative, resolve } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import type { GateBudget, GateRule } from '../../schemas/generated/gates/gates.js';
import { atLine, MAX_SOURCE_LENGTH, YamlFile, type Path } from '../../services/analysis/skills/yaml-file.js';
import { keysOf } from '../../services/gates/core/index.js';
import { CodedError, hasCode, messageOf } from '../../services/platform/errors.js';
import { nearestNames } from '../../services/platform/names.js';
import { plain } from '../terminal.js';
import { thresholdOf, type JudgingOptions } from './options.js';

const NAME = /^tracehound\.ya?ml$/i;
const MAX = { entries: 50, params: 20, nameChars: 255 };
const KEYS = {
  file: ['rules', 'budgets', 'package', 'packs'],
  rules: ['metric', 'section', 'min-effect', 'tolerance', 'better', 'params'],
  budgets: ['metric', 'section', 'max', 'min', 'benchmark', 'params'],
};

export interface GateConfig {
  rules: GateRule[];
  budgets: GateBudget[];
  package?: string;
  packs: string[];
}

const invalid = (message: string): CodedError => new CodedError('invalid_configuration', message);

/** Outside a repository only the folder itself counts, since a file further up may be anybody's. */
export async function findConfig(start: string): Promise<string | undefined> {
  const upward = (folder: string): string[] =>
    folder === dirname(folder) ? [folder] : [folder, ...upward(dirname(folder))];
  const around = upward(resolve(start));
  const folders = around.slice(
    0,
    1 +
      Math.max(
        0,
        around.findIndex((folder) => existsSync(join(folder, '.git'))),
      ),
  );
  for (const folder of folders) {
    const [name, another] = (await readdir(folder).catch(() => [])).filter((entry) => NAME.test(entry));
    if (another) throw invalid(`${folder} holds both ${name} and ${another}. Keep one.`);
    if (name) return relative('.', join(folder, name));
  }
  return undefined;
}

function readerOf(yaml: YamlFile) {
  const problem = (path: Path, text: string): CodedError =>
    invalid(atLine(yaml.filename, yaml.lineOf(path), `${text}.`));
  const wrong = (path: Path, expected: string): CodedError =>
    problem(path, `"${path.findLast((part) => typeof part === 'string')}" must be ${expected}`);
  const isMap = (value: unknown): value is Record<string, unknown> =>
    typeof value === 'object' && value !== null && !Array.isArray(value);

  return {
    problem,
    wrong,
    isMap,
    fields(value: unknown, path: Path, known: string[], what: string): Record<string, unknown> {
      if (!isMap(value))
        throw problem(path, `${what} must be written as keys and values, such as "${known[0]}: …"`);
      for (const { key, line } of yaml.keysAt(path)) {
        const refusal = (text: string): CodedError => invalid(atLine(yaml.filename, line, text));
        const shown = key.slice(0, 100);
        if (!known.includes(key))
          throw refusal(
            `${what} has no key "${shown}". The nearest is "${nearestNames(shown, known).join()}", of ${known.join(', ')}.`,
          );
        // A list may be empty, but a limit that is left out must not go unnoticed.
        if (path.length > 0 && value[key] === undefined)
          throw refusal(`"${key}" has no value that can be used.`);
      }
      return value;
    },
    list(value: unknown, path: Path): unknown[] {
      if (value !== undefined && !Array.isArray(value))
        throw wrong(path, 'a list, with "- " before each entry');
      if ((value?.length ?? 0) > MAX.entries)
        throw wrong([...path, MAX.entries], `a list of at most ${MAX.entries}`);
      return (value as unknown[] | undefined) ?? [];
    },
    name(value: unknown, path: Path): string | undefined {
      if (value === undefined) return undefined;
      if (typeof value === 'string' && value.length <= MAX.nameChars && /^\P{Cc}+$/u.test(value))
        return value;
      throw wrong(path, `one line of text, of up to ${MAX.nameChars} characters`);
    },
    number(value: unknown, path: Path): number | undefined {
      if (value === undefined || typeof value === 'number') return value;
      if (typeof value === 'string' && /^-?\d+(\.\d+)?$/.test(value.trim())) return Number(value);
      throw wrong(path, "a number in the metric's unit, such as 500 or 16.7, with no unit after it");
    },
  };
}

type Reader = ReturnType<typeof readerOf>;

function subjectOf(
  entry: Record<string, unknown>,
  path: Path,
  read: Reader,
): Pick<GateRule, 'metric' | 'section' | 'params'> {
  const [metric, section] = ['metric', 'section'].map((key) => read.name(entry[key], [...path, key]));
  if ((metric === undefined) === (section === undefined))
    throw read.problem(path, 'Give exactly one of "metric" and "section"');
  const { params } = entry;
  if (params === undefined) return { metric, section };
  const values = read.isMap(params) && Object.values(params);
  if (!values || values.length > MAX.params || values.some((value) => typeof value === 'object'))
    throw read.wrong([...path, 'params'], `at most ${MAX.params} names, each with one value`);
  return { metric, section, params: params as GateRule['params'] };
}

function ruleOf(value: unknown, path: Path, read: Reader): GateRule {
  const entry = read.fields(value, path, KEYS.rules, 'A rule');
  const rule: GateRule = subjectOf(entry, path, read);
  for (const key of ['min-effect', 'tolerance'] as const) {
    for (const amount of [entry[key] ?? []].flat()) {
      const threshold = thresholdOf(
        key,
        typeof amount === 'object' ? '' : `${amount as string}`.replace(/\s+%$/, '%'),
      );
      if (!threshold)
        throw read.wrong([...path, key], "a percentage such as 5%, or a number in the metric's unit");
      Object.assign(rule, threshold);
    }
  }
  if (entry.better === undefined) return rule;
  if (entry.better !== 'higher' && entry.better !== 'lower')
    throw read.wrong([...path, 'better'], 'higher or lower');
  return { ...rule, direction: `${entry.better}_is_better` };
}

function budgetOf(value: unknown, path: Path, read: Reader): GateBudget {
  const entry = read.fields(value, path, KEYS.budgets, 'A budget');
  const subject = subjectOf(entry, path, read);
  const [max, min] = ['max', 'min'].map((key) => read.number(entry[key], [...path, key]));
  if (max === undefined && min === undefined) throw read.problem(path, 'A budget needs "max" or "min"');
  if ((min ?? -Infinity) > (max ?? Infinity)) throw read.wrong([...path, 'min'], 'no more than "max"');
  return { ...subject, max, min, benchmark: read.name(entry.benchmark, [...path, 'benchmark']) };
}

export function parseConfig(content: Uint8Array, filename: string): GateConfig {
  let yaml: YamlFile;
  try {
    // What is pasted from a web page may be indented with no-break spaces.
    yaml = new YamlFile(
      legacyHookDecode(content).replaceAll(/\r\n?/g, '\n').replaceAll('\u00A0', ' '),
      filename,
    );
  } catch (error) {
    throw hasCode(error, 'invalid_skill') ? invalid(error.message) : error;
  }
  const read = readerOf(yaml);
  const file = read.fields(yaml.content ?? {}, [], KEYS.file, 'The file');
  const rules = read.list(file.rules, ['rules']).map((rule, index) => ruleOf(rule, ['rules', index], read));
  const seen = new Set<string>();
  const repeated = rules.findIndex((rule) => keysOf(rule).some((key) => seen.size === seen.add(key).size));
  if (repeated >= 0)
    throw read.problem(['rules', repeated], 'An earlier rule is about the same metric. Keep one');
  return {
    rules,
    budgets: read
      .list(file.budgets, ['budgets'])
      .map((budget, index) => budgetOf(budget, ['budgets', index], read)),
    package: read.name(file.package, ['package']),
    packs: read
      .list(file.packs, ['packs'])
      .map((pack, index) => resolve(dirname(filename), read.name(pack, ['packs', index]) ?? '')),
  };
}

async function contentOf(path: string): Promise<Buffer> {
  try {
    const file = await stat(path);
    if (!file.isFile() || file.size > MAX_SOURCE_LENGTH)
      throw new Error(`it is not a file of up to ${MAX_SOURCE_LENGTH} bytes`);
    return await readFile(path);
  } catch (error) {
    throw invalid(`Cannot read ${path}: ${messageOf(error)}.`);
  }
}

/** A flag's rule takes the place of the file's for the same metric, and the file's other rules stay. */
export function joinedRules(ofFile: GateRule[], ofFlags: GateRule[]): GateRule[] {
  const taken = new Set(ofFlags.flatMap(keysOf));
  const kept = ofFile.flatMap((rule) => {
    const left = keysOf(rule).filter((key) => !taken.has(key));
    if (left.length === keysOf(rule).length) return rule;
    return rule.metric === undefined ? [] : left.map((metric) => ({ ...rule, metric }));
  });
  return [...kept, ...ofFlags];
}

/** The options, with the file's beneath them. A server has Skills of its own, so it gets no packs. */
export async function withConfig<Options extends JudgingOptions & { server?: string }>(
  options: Options,
): Promise<Options> {
  const path = options.config ?? (await findConfig('.'));
  if (!path) return options;
  const config = parseConfig(await contentOf(path), path);
  console.error(`Using ${plain(path)}`);
  const given = (options.pack ?? []).map((pack) => resolve(pack));
  const packs = options.server ? [] : config.packs.filter((pack) => !given.includes(pack));
  const rules = joinedRules(config.rules, options.rule ?? []);
  return {
    ...options,
    rule: rules.length > 0 ? rules : undefined,
    budgets: config.budgets.length > 0 ? config.budgets : undefined,
    package: options.package ?? config.package,
    pack: packs.length > 0 ? [...packs, ...(options.pack ?? [])] : options.pack,
  };
}
