// Turns a request's names into the trace's own, and its filters into conditions.
import { CodedError } from '../../../platform/errors.js';
import { FIT, partsOf } from '../../../platform/names.js';
import { sqlString } from '../../../platform/sql-text.js';
import { ENTITIES } from './entities.js';
import type { Dimension, EntityName, MeasureRequest } from './request.js';
import type { Match, TraceNames } from './trace-names.js';

/** More names than this are found by their shared parts, to keep the query short. */
const MAX_LISTED = 100;

export class NameNotFound extends Error {
  constructor(
    readonly entity: EntityName,
    readonly typed: string,
  ) {
    super(`No ${entity} is named ${typed}.`);
  }
}

export interface Selection {
  unit: string;
  /** What the names came to. A log's words and a frame's id stay as they were typed. */
  name?: Match;
  process?: string;
  thread?: string;
  during?: string;
  named: string;
  /** Conditions on whose rows they are. Shares are of the rows that pass these. */
  scope: string[];
  /** Conditions that pick among those rows. */
  narrowing: string[];
}

const listed = (names: string[]): string => `(${names.map(sqlString).join(', ')})`;
const holding = (column: string, text: string): string =>
  `instr(lower(${column}), lower(${sqlString(text)})) > 0`;

async function found(names: TraceNames, entity: EntityName, typed: string): Promise<Match> {
  const match = await names.match(entity, typed);
  if (match.names.length === 0) throw new NameNotFound(entity, typed);
  return match;
}

/** The name as it stands in a sentence: the one that was found, or what several have in common. */
export const shownName = (typed: string, { names }: Match): string =>
  names.length === 1 ? (names[0] ?? typed) : typed;

export async function byName(
  names: TraceNames,
  entity: EntityName,
  typed: string,
): Promise<[condition: string, match: Match]> {
  const asTyped = { fit: FIT.exact, names: [typed] };
  const isSlice = entity === 'slice' || entity === 'self_time';
  if (entity === 'frame') return [`name = ${sqlString(typed)}`, asTyped];
  if (entity === 'log' && (await names.match(entity, typed)).fit < FIT.letters)
    return [
      typed
        .split(/\s+/)
        .map((word) => holding(`coalesce(name, '') || ' ' || detail`, word))
        .join(' AND '),
      { ...asTyped, fit: FIT.inside },
    ];
  // The list of slices has # for each number.
  if (!ENTITIES[entity].names || (isSlice && /\b\d+\b/.test(typed))) return [holding('name', typed), asTyped];
  const match = await found(names, entity, typed);
  // Two counters may have two units.
  if (ENTITIES[entity].unit === undefined) match.names.length = 1;
  if (match.names.length > MAX_LISTED && match.fit > FIT.slip && !match.isAlias)
    return [
      partsOf(typed)
        .map((part) => holding('name', part))
        .join(' AND '),
      match,
    ];
  const list = listed(match.names.slice(0, MAX_LISTED));
  return [
    isSlice
      ? `name IN (SELECT name FROM (SELECT DISTINCT name FROM slice) WHERE th_stable_name(name) IN ${list})`
      : `name IN ${list}`,
    match,
  ];
}

export const ofPackage = (name: string): string =>
  `upid IN (SELECT upid FROM th_apps WHERE th_is_app!(name, ${sqlString(name)}))`;

export function refuseUnfit({ entity, name, filter = {}, aggregate, window }: MeasureRequest): void {
  const { fields, kinds = {}, shape, unit } = ENTITIES[entity];
  const { process, thread, peer, cpu, core, kind } = filter;
  const given = Object.entries({
    name,
    thread,
    peer,
    cpu,
    core,
    process: process === 'all' ? undefined : process,
  });
  const used = [...given.filter(([, value]) => value !== undefined).map(([field]) => field), aggregate?.by];
  const unfit = used.find((field) => field && !fields[field as Dimension]);
  const allowed = Object.keys(kinds).filter((one) => one !== 'usual');
  const problem =
    (unfit && `has no ${unfit}. It has: ${Object.keys(fields).join(', ')}`) ??
    (kind !== undefined && !allowed.includes(kind)
      ? `has no such kind. It has: ${allowed.join(', ') || 'none'}`
      : undefined) ??
    (window && shape === 'fact' ? 'takes no window' : undefined) ??
    (unit === undefined && !name ? 'needs a name' : undefined);
  if (problem) throw new CodedError('invalid_parameter', `The entity ${entity} ${problem}.`);
}

export async function select(request: MeasureRequest, names: TraceNames): Promise<Selection> {
  const { entity, filter = {} } = request;
  const { kinds = {}, unit, fields } = ENTITIES[entity];
  const [named, name] = request.name ? await byName(names, entity, request.name) : ['true'];
  const selection: Selection = {
    unit: unit ?? (await names.of(entity)).get(name?.names[0] ?? '') ?? '',
    name,
    named,
    scope: [],
    narrowing: [],
  };
  const { scope, narrowing } = selection;

  if (filter.process && filter.process !== 'all') {
    // Of several that fit, the first is the one that the trace is most about.
    selection.process =
      filter.process === 'app' ? await names.app() : (await found(names, 'process', filter.process)).names[0];
    if (!selection.process) throw new NameNotFound('process', filter.process);
    scope.push(ofPackage(selection.process));
  }
  if (filter.thread === 'main') scope.push('utid IN (SELECT main_utid FROM th_processes)');
  else if (filter.thread) {
    const match = await found(names, 'thread', filter.thread);
    selection.thread = shownName(filter.thread, match);
    scope.push(`utid IN (SELECT utid FROM thread WHERE name IN ${listed(match.names)})`);
  }
  if (filter.except === 'main' && fields.thread) narrowing.push('is_main IS NOT 1');
  else if (filter.except) {
    const texts = ['name', 'thread', 'process']
      .filter((field) => field in fields)
      .map((field) => `coalesce(${field}, '')`);
    narrowing.push(`NOT ${holding(texts.join(` || ' ' || `), filter.except)}`);
  }
  if (filter.kind) narrowing.push(kinds[filter.kind] ?? 'false');
  else if (kinds.usual) scope.push(kinds.usual);
  if (filter.peer) narrowing.push(holding('peer', filter.peer));
  if (filter.cpu !== undefined) narrowing.push(`cpu = ${filter.cpu}`);
  if (filter.core) narrowing.push(`core = ${sqlString(filter.core)}`);
  if (filter.over !== undefined) narrowing.push(`value > ${filter.over}`);
  if (filter.under !== undefined) narrowing.push(`value < ${filter.under}`);
  return selection;
}
