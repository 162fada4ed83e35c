// A mapping does not name its app, and every app has a class `a.b`. This finds the one app of a trace that it fits.
import type { MappingFit } from '../../../schemas/generated/common.js';
import { groupBy } from '../../platform/collections.js';
import type { Clues } from './fit.js';
import { packageOf, type Mapping } from './mapping.js';
import { originalName, type NameKind } from './names.js';
import { Retracer } from './retrace.js';

/** A name that stands in a trace. */
export interface Sighting {
  id: number;
  kind: NameKind;
  name: string;
  upid: number | null;
  /** The file that its code came from, if the trace says. */
  location: string | null;
}

export interface Survey {
  processes: { upid: number; name: string | null }[];
  sightings: Sighting[];
}

export interface Renaming {
  fit: MappingFit;
  /** Undefined if the trace does not name the app. */
  app?: string;
  /** By the ids of the sightings that change. */
  originals: Map<number, string>;
}

/** What many apps hold, and so tells none from another. */
const COMMON_CODE =
  /^(android|androidx|javax?|j\$|kotlinx?|okhttp3|okio|retrofit2|dagger|io\.flutter|org\.chromium|com\.(facebook|unity3d|android\.(billingclient|installreferrer|vending)|google\.(android\.(gms|material|play|finsky|libraries)|firebase|common|protobuf|gson)))(\.|$)/;
const NOT_YET_NAMED = /^(zygote|usap|<pre-initialized>)/;
/** No app's name has it. */
const UNNAMED = ':';
const ACTIVITY = /^perform[A-Z]\w+:(\S+)$/;
/** `/data/app/~~…==/com.shop-…==/base.apk` and `/data/user_de/0/com.shop/…`. */
const INSTALLED = /\/app\/(?:~~[^/]*\/)?(\w+(?:\.\w+)+)-|\/data\/(?:data|user(?:_de)?\/\d+)\/([\w.]+)\//;
const PLATFORM = /\/(apex|framework)\//;
const PREINSTALLED = /^\/(system|system_ext|product|vendor)\//;
const MIN_SIGNATURES = 3;

export function packageAt(location: string | null): string | undefined {
  const [, installed, written] = INSTALLED.exec(location ?? '') ?? [];
  return installed ?? written;
}

/** A process also runs the platform's code, and that of other apps, such as WebView and Play services. */
function ownCode(app: string | undefined, sightings: Sighting[]): Sighting[] {
  const isInstalled = sightings.some(({ location }) => app && packageAt(location) === app);
  return sightings.filter(({ location }) => {
    const owner = packageAt(location);
    if (owner) return app === undefined || owner === app;
    return !location || !(PLATFORM.test(location) || (isInstalled && PREINSTALLED.test(location)));
  });
}

/** An app's id is mostly its code's package, with a suffix for a flavour or build type. */
function likenessOfName(app: string, { packages }: Mapping, parents: Set<string>): number {
  if (COMMON_CODE.test(app)) return 0;
  if (packages.has(app)) return 3;
  if (parents.has(app)) return 2;
  const shorter = [packageOf(app), packageOf(packageOf(app))];
  return shorter.some((name) => name.includes('.') && packages.has(name)) ? 1 : 0;
}

function parentsOf({ packages }: Mapping): Set<string> {
  const parents = new Set<string>();
  for (const name of packages)
    for (let up = packageOf(name); up.includes('.') && !parents.has(up); up = packageOf(up)) parents.add(up);
  return parents;
}

function likenessOfCode(clues: Clues, sightings: Sighting[], isNamed: boolean): number {
  const isOwn = (name = ''): boolean => clues.kept.has(name) && !COMMON_CODE.test(name);
  const runsOwnActivity = sightings.some(({ name }) => isOwn(ACTIVITY.exec(name)?.[1]));
  const hasItsMethods = clues.signatures.size >= MIN_SIGNATURES && clues.lacking.size * 10 <= clues.found;
  // A kept class may be a library's, which is too little to overrule a process's name.
  const hasItsClasses = !isNamed && [...clues.kept].some((name) => isOwn(name));
  return (
    16 * Number(clues.hasItsId) +
    4 * Number(runsOwnActivity) +
    2 * Number(hasItsMethods) +
    Number(hasItsClasses)
  );
}

function originalsOf(sightings: Sighting[], retracer: Retracer): Renaming['originals'] {
  const originals = new Map<number, string>();
  for (const { id, kind, name } of sightings) {
    const original = originalName(kind, name, retracer);
    if (original !== name) originals.set(id, original);
  }
  return originals;
}

export function renamingFor(mapping: Mapping, { processes, sightings }: Survey): Renaming {
  const apps = new Map(
    processes.map(({ upid, name }) => [
      upid,
      name && !NOT_YET_NAMED.test(name) ? name.replace(/:.*/s, '') : `${UNNAMED}${upid}`,
    ]),
  );
  const seen = groupBy(sightings, ({ upid }) => apps.get(upid ?? -1) ?? UNNAMED);
  const parents = parentsOf(mapping);

  const candidates = [...new Set([...apps.values(), ...seen.keys()])].map((key) => {
    const app = key.startsWith(UNNAMED) ? undefined : key;
    const own = ownCode(app, seen.get(key) ?? []);
    const retracer = new Retracer(mapping);
    const originals = originalsOf(own, retracer);
    const { clues } = retracer;
    const likeness =
      (app ? likenessOfName(app, mapping, parents) : 0) + likenessOfCode(clues, own, app !== undefined);
    return { app, own, originals, likeness, clues, agreement: clues.found - clues.lacking.size };
  });

  const [best] = candidates.sort(
    (a, b) => b.likeness - a.likeness || b.agreement - a.agreement || b.originals.size - a.originals.size,
  );
  const [only, another] = candidates.filter(({ originals }) => originals.size > 0);
  const chosen = best?.likeness ? best : another || only?.app ? undefined : only;
  if (!chosen || chosen.clues.fit === 'none') return { fit: 'none', originals: new Map() };
  const { app, own, originals, clues } = chosen;
  if (clues.fit === 'partial')
    return { app, fit: 'partial', originals: originalsOf(own, new Retracer(mapping, clues.doubtedPackages)) };
  return { app, originals, fit: clues.fit === 'unconfirmed' && originals.size === 0 ? 'good' : clues.fit };
}
