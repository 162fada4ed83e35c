// Decides which run of which benchmark each trace is from.
import type { Iteration, Skipped } from '../../../../schemas/generated/gates/builds.js';
import { distinct, groupBy } from '../../../platform/collections.js';
import type { Reported } from './benchmark-data.js';
import { baseName, foldersOf, looseKey, PROFILING_PASS, stemsOf, type TraceName } from './filenames.js';

const MIN_LOOSE_SESSION = 3;

/** One that could not be read has no id. It still counts, so that a gate sees how many were lost. */
export type FoundTrace = TraceName & { filename: string; traceId?: string };

/** One run of one benchmark. Traces with neither a report nor a stem are loose. */
export interface Session {
  report?: Reported;
  stem?: string;
  iterations: Iteration[];
}

type Skip = (trace: FoundTrace, reason: string) => void;

const folderOf = ({ filename }: { filename: string }): string => foldersOf(filename).join('/');

/** Those of `others` that share the most folders with the file, and lie least far below them. */
function nearest<T extends { filename: string }>({ filename }: { filename: string }, others: T[]): T[] {
  const own = foldersOf(filename);
  const closeness = others.map((other) => {
    const folders = foldersOf(other.filename);
    const parting = own.findIndex((folder, depth) => folder !== folders[depth]);
    return (parting < 0 ? own.length : parting) - folders.length / 1000;
  });
  const best = closeness.reduce((a, b) => Math.max(a, b), -Infinity);
  return others.filter((_other, index) => closeness[index] === best);
}

function reportsBy(reports: Reported[], keysOf: (report: Reported) => string[]) {
  const entries = reports.flatMap((report) => distinct(keysOf(report)).map((key) => ({ key, report })));
  const groups = groupBy(entries, ({ key }) => key);
  return (key: string): Reported[] | undefined => groups.get(key)?.map(({ report }) => report);
}

/** One trace an iteration. A folder that was not emptied between runs has older ones too. */
function iterationsOf(traces: FoundTrace[], skip: Skip): Iteration[] {
  const inOrder = traces
    .toSorted((a, b) => a.filename.localeCompare(b.filename, 'en', { numeric: true }))
    .map((trace, position) => ({ ...trace, index: trace.index ?? position, date: trace.date ?? '' }))
    .sort((a, b) => b.date.localeCompare(a.date) || b.index - a.index);
  // A profiling pass runs after the last iteration, and may be named as the first.
  const firsts = inOrder.filter(({ index }) => index === 0);
  const [latest, next] = inOrder;
  if (latest?.index === 0 && firsts.length > 1 && next?.index !== 0) {
    skip(latest, PROFILING_PASS);
    inOrder.shift();
    firsts.shift();
  }
  const began = firsts.length > 1 ? (firsts[0]?.date ?? '') : '';
  const kept = new Map<number, (typeof inOrder)[number]>();
  for (const trace of inOrder) {
    const rival = kept.get(trace.index);
    if (rival) skip(trace, `${rival.filename} is the same iteration, and is no older.`);
    else if (trace.date && trace.date < began) skip(trace, 'It is left over from an earlier run.');
    else kept.set(trace.index, trace);
  }
  return [...kept.values()]
    .map(({ index, traceId }) => ({ index, traceId, metrics: {} }))
    .sort((a, b) => a.index - b.index);
}

/** Folders are sessions when each has its own iterations, and not when they share out one run's. */
function byFolder(traces: FoundTrace[]): FoundTrace[][] {
  const folders = [...groupBy(traces, folderOf).values()];
  const indices = folders.flatMap((folder) => distinct(folder.map(({ index }) => index)));
  const areSessions =
    indices.length > 0
      ? distinct(indices).length < indices.length
      : folders.every(({ length }) => length >= MIN_LOOSE_SESSION);
  return areSessions ? folders : [traces];
}

export function matchTraces(reports: Reported[], traces: FoundTrace[], skipped: Skipped[]): Session[] {
  const skip: Skip = ({ filename, traceId }, reason) => traceId && skipped.push({ filename, reason });
  const stems = ({ className, method }: Reported): string[] => stemsOf(className, method);
  const listing = reportsBy(reports, ({ outputs }) => [...outputs.keys()]);
  const naming = reportsBy(reports, stems);
  const resembling = reportsBy(reports, (report) => stems(report).map(looseKey));

  const claims = new Map(
    reports.map((report) => [report, { listed: [] as FoundTrace[], named: [] as FoundTrace[] }]),
  );
  const unclaimed: FoundTrace[] = [];
  for (const trace of traces) {
    const { filename, stem } = trace;
    const listers = listing(baseName(filename));
    const owners = listers ?? (stem === undefined ? [] : (naming(stem) ?? resembling(looseKey(stem)) ?? []));
    const [owner, rival] = nearest(trace, owners);
    const index = owner?.outputs.get(baseName(filename));
    if (!owner) unclaimed.push(trace);
    else if (rival) skip(trace, `Its name fits both ${owner.fullName} and ${rival.fullName}.`);
    else if (!listers) claims.get(owner)?.named.push(trace);
    else if (index === undefined) skip(trace, PROFILING_PASS);
    else claims.get(owner)?.listed.push({ ...trace, index });
  }

  const sessions = [...claims].map(([report, { listed, named }]): Session => {
    const candidates = listed.length > 0 ? listed : named;
    const folders = byFolder(candidates).map((own) => ({ own, filename: own[0]?.filename ?? '' }));
    const own = new Set(nearest(report, folders)[0]?.own);
    const ownFolders = new Set([...own].map(folderOf));
    for (const trace of [...listed, ...named].filter((other) => !own.has(other))) {
      if (ownFolders.has(folderOf(trace)))
        skip(trace, `${report.filename} does not list it as an iteration.`);
      else unclaimed.push(trace);
    }
    return { report, iterations: iterationsOf([...own], skip) };
  });

  const byStem = groupBy(unclaimed, ({ stem }) => stem ?? '');
  const loose = byStem.get('')?.filter(({ traceId }) => traceId) ?? [];
  byStem.delete('');
  for (const [stem, ofStem] of byStem)
    sessions.push(...byFolder(ofStem).map((own) => ({ stem, iterations: iterationsOf(own, skip) })));
  if (sessions.length === 0 && loose.length > 0)
    return byFolder(loose).map((own) => ({ iterations: iterationsOf(own, skip) }));
  for (const trace of loose) skip(trace, 'Its name does not say which benchmark and iteration it is.');
  return sessions;
}
