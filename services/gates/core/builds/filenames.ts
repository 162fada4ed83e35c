// What Macrobenchmark and Gradle say through the names of files and folders.
import { distinct } from '../../../platform/collections.js';

const TRACE_NAME = /^(.+)_iter(\d+)(-[^_.]+)?(?:_([\d-]+))?(?:\.[\w-]+)+$/i;
const PROFILE_NAME = /-(methodTracing|stackSampling)/i;
/** What else Macrobenchmark's folder holds. */
const CLUTTER = /^additionaltestoutput\.|-(baseline|startup)-prof.*\.txt$|\.(md|log|xml|png|mp4|apk)$|^\./i;

export const PROFILING_PASS = 'It is a profiling pass, not a measured iteration.';

/** All of it is absent unless the file is named as Macrobenchmark names traces. */
export interface TraceName {
  stem?: string;
  index?: number;
  date?: string;
}

/** macOS decomposes accents in names, so they are composed again. */
export const baseName = (path: string): string => (path.split(/[/\\]/).at(-1) ?? '').normalize();
export const foldersOf = (path: string): string[] => path.split(/[/\\]/).slice(0, -1);

export const benchmarkStem = (filename: string): string | undefined => TRACE_NAME.exec(filename)?.[1];

/** The parameters in a benchmark's name, as in `startup[mode=COLD,compilation=Partial(a=1,b=2)]`. */
export function benchmarkParams(name: string): [key: string, value: string][] {
  const parts: string[] = [];
  let [depth, start] = [0, 0];
  for (const { 0: mark, index } of name.matchAll(/[[\](),]/g)) {
    const opens = '[('.includes(mark);
    if (depth === 1 && !opens) parts.push(name.slice(start, index));
    if (depth === Number(!opens)) start = index + 1;
    if (mark !== ',') depth = Math.max(0, depth + (opens ? 1 : -1));
  }
  return parts.flatMap((part) => {
    const [, key, value] = /^([\w.-]+)[=:](.+)$/s.exec(part.trim()) ?? [];
    return key && value ? [[key, value.trim()] as [string, string]] : [];
  });
}

export function traceName(path: string): TraceName {
  const [, stem, index, , date] = TRACE_NAME.exec(baseName(path)) ?? [];
  return { stem, index: index === undefined ? undefined : Number(index), date };
}

/** Why a file that holds no benchmark results is not worth loading as a trace. */
export function whyNotMeasured(path: string): string | undefined {
  const name = baseName(path);
  if (TRACE_NAME.exec(name)?.[3] ?? PROFILE_NAME.test(name)) return PROFILING_PASS;
  return CLUTTER.test(name) ? 'It is no trace and holds no benchmark results.' : undefined;
}

/** Every stem that some version of AndroidX gives to this test's traces. */
export function stemsOf(className: string, method: string): string[] {
  const stems = [/.*\./, /.*[.$]/].map((outer) => `${className.replace(outer, '')}_${method}`.normalize());
  return distinct(
    stems.flatMap((stem) => [
      stem,
      stem.replaceAll(' ', '').replaceAll('(', '[').replaceAll(')', ']'),
      stem.replaceAll(/[^\w.-]+/g, '_'),
    ]),
  );
}

/** For names that some other tool has changed: letters, digits and decimal points alone. */
export const looseKey = (nameOrStem: string): string =>
  nameOrStem
    .normalize()
    .toLowerCase()
    .replaceAll(/[^\p{L}\p{N}.]|(?<!\d)\.|\.(?!\d)/gu, '');

/** What a JSON file's path tells of where it is from: its test package, Gradle variant, module and managed device. */
export function originOf(path: string): (string | undefined)[] {
  const folders = `${foldersOf(path).join('/')}/`;
  const [, connected, managed] =
    /([^/]+)\/(?:connected|managedDevice)\/|managed_device_\w+_output\/([^/]+)\//.exec(folders) ?? [];
  const variant = connected ?? managed ?? '';
  // Folders with numbers in their names are taken for runs, not modules.
  const [, module] =
    /((?:[^/]+\/){1,2})build\/outputs\//.exec(folders.replaceAll(/[^/]*\d[^/]*\//g, '')) ?? [];
  // Emulators of different shapes share a system image, and so a fingerprint.
  const [, device] =
    /(?:managed_device_\w+_output|managedDevice)\/(?:[^/]+\/)*?([^/]+)\/$/.exec(folders) ?? [];
  return [
    /^([a-z]\w*(?:\.[a-z]\w*)+)-benchmarkData/i.exec(baseName(path))?.[1]?.toLowerCase(),
    /benchmark|release|debug/i.test(variant) ? variant : undefined,
    module?.slice(0, -1),
    device,
  ];
}
