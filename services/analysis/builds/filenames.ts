const TRACE_NAME = /^(.+)_iter(\d+)(-[^_.]+)?(?:_([\d-]+))?(?:\.[\w-]+)+$/i;

/** What else Macrobenchmark's folder holds. */
const NOT_MEASURED: [RegExp, string][] = [
  [/-(methodTracing|stackSampling)/i, 'It is a profiling pass, not a measured iteration.'],
  [
    /^additionaltestoutput\.|-(baseline|startup)-prof.*\.txt$|\.(md|log|xml|png|mp4|apk)$|^\./i,
    'It is no trace and no benchmarkData.json.',
  ],
];

export type FileKind =
  | { kind: 'json' }
  | { kind: 'skip'; reason: string }
  /** Without `stem` it is not named as Macrobenchmark names traces. */
  | { kind: 'trace'; stem?: string; index?: number; date?: string };

export const benchmarkStem = (filename: string): string | undefined => TRACE_NAME.exec(filename)?.[1];

export function classify(path: string): FileKind {
  const name = path.split(/[/\\]/).at(-1) ?? '';
  if (/benchmarkData[^/]*\.json$/i.test(name) && !name.startsWith('.')) return { kind: 'json' };
  const [, stem, index, profiling, date] = TRACE_NAME.exec(name) ?? [];
  const reason = profiling ? NOT_MEASURED[0]?.[1] : NOT_MEASURED.find(([pattern]) => pattern.test(name))?.[1];
  if (reason) return { kind: 'skip', reason };
  return { kind: 'trace', stem, index: index === undefined ? undefined : Number(index), date };
}

/** File names drop or replace some of a benchmark's punctuation, so the two are compared without any but decimal points. */
export const matchKey = (nameOrStem: string): string =>
  nameOrStem
    .normalize()
    .toLowerCase()
    .replaceAll(/[^\p{L}\p{N}.]|(?<!\d)\.|\.(?!\d)/gu, '');
