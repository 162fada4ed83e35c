// Brings a branch's alerts up to date with what its history shows. One step or creep is one alert, however many metrics share it.
import type { AlertState } from '../../../../schemas/generated/gates/alerts.js';
import { groupBy } from '../../../platform/collections.js';
import type { Loss, Watched } from './losses.js';
import type { KnownLoss } from './matches.js';

const MAX_LOSSES = 200;
/** Noise can move a step by so many commits when more builds come. */
const LEEWAY = 2;
/** After so many further commits, a step's place and size stand. */
const COMMITS_TO_SETTLE = 10;

export interface Tracked {
  state: AlertState;
  /** The worst first. */
  losses: Loss[];
  /** The commit that fixed the last of them. */
  fixedCommit?: string;
}

/** Orders the branch's commits, and those that its alerts name. */
export type PlaceOf = (commit: string) => number;

const seriesOf = ({ device, system, benchmark, metricKey }: Loss | Watched): string =>
  JSON.stringify([device, system, benchmark, metricKey]);

const isSmall = ({ kind, severity }: Loss): boolean => kind === 'creep' || severity < 1;

/** A creep begins as what looks like a small step, and goes on as more of them. */
function deepened(known: Loss, found: Loss, placeOf: PlaceOf): Loss {
  const start = placeOf(found.lastGoodCommit) < placeOf(known.lastGoodCommit) ? found : known;
  const { before, lastGoodCommit, goodBuildIds } = start;
  const growth = (found.after - before) / (start.after - before);
  if (growth <= 1 && start === known) return known;
  return {
    ...known,
    kind: 'creep',
    before,
    after: found.after,
    deltaPct: start.deltaPct && start.deltaPct * growth,
    severity: start.severity * growth,
    lastGoodCommit,
    goodBuildIds,
    worstCommit: found.worstCommit,
  };
}

/** What `known` becomes, or undefined if `found` is another loss. */
function absorb(known: Loss, isOpen: boolean, found: Loss, { commits }: Watched, placeOf: PlaceOf) {
  const goodAt = commits.findIndex((commit) => placeOf(commit) >= placeOf(known.lastGoodCommit));
  if (commits.indexOf(found.worstCommit) <= goodAt - LEEWAY) return undefined;
  const overlaps = placeOf(found.lastGoodCommit) < placeOf(known.fixedCommit ?? known.worstCommit);
  if (!isOpen || known.fixedCommit) return overlaps ? known : undefined;
  if (known.kind === 'step' && found.kind === 'step') {
    const worstAt = commits.findLastIndex((commit) => placeOf(commit) <= placeOf(known.worstCommit));
    const isNear = commits.indexOf(found.lastGoodCommit) < worstAt + LEEWAY - 1;
    const isNarrower =
      placeOf(found.lastGoodCommit) > placeOf(known.lastGoodCommit) ||
      placeOf(found.firstBadCommit) < placeOf(known.firstBadCommit);
    if (overlaps || isNear)
      return isNarrower || commits.length - worstAt <= COMMITS_TO_SETTLE ? found : known;
  }
  if (isSmall(known) && (isSmall(found) || overlaps)) return deepened(known, found, placeOf);
  return overlaps ? known : undefined;
}

/** An accepted alert takes in only what came with the very same commit, so that nothing is accepted unseen. */
function belongsTo({ state, losses }: Tracked, found: Loss, placeOf: PlaceOf): boolean {
  if (losses.some((loss) => seriesOf(loss) === seriesOf(found))) return false;
  return losses.some((loss) => {
    if (loss.kind === 'step' && found.kind === 'step' && loss.firstBadCommit === found.firstBadCommit)
      return true;
    const isOfOneBenchmark = loss.benchmark === found.benchmark && loss.device === found.device;
    const shared =
      Math.min(placeOf(loss.worstCommit), placeOf(found.worstCommit)) -
      Math.max(placeOf(loss.lastGoodCommit), placeOf(found.lastGoodCommit));
    return state === 'open' && (isOfOneBenchmark ? shared >= 0 : shared > 0 && loss.kind === found.kind);
  });
}

/** Gives the alerts as they now stand, in the same order, and then any new ones. */
export function updateAlerts(before: Tracked[], watched: Watched[], placeOf: PlaceOf): Tracked[] {
  const alerts = before.map(({ state, losses }) => ({ state, losses: losses.map((loss) => ({ ...loss })) }));
  const known = groupBy(
    alerts.flatMap((alert) => alert.losses.map((loss) => ({ alert, loss }))),
    ({ loss }) => seriesOf(loss),
  );
  const worstFirst = (a: Pick<Loss, 'severity'>, b: Pick<Loss, 'severity'>): number =>
    b.severity - a.severity;
  const severityOf = ({ losses }: Watched) => ({
    severity: Math.max(0, ...losses.map((loss) => loss.severity)),
  });

  for (const series of watched.toSorted((a, b) => worstFirst(severityOf(a), severityOf(b)))) {
    const own = [...(known.get(seriesOf(series)) ?? [])];
    function noteRecoveries(): void {
      for (const { alert, loss } of own)
        if (alert.state !== 'accepted')
          loss.fixedCommit ??= series.recoveryFrom(
            loss,
            (commit) => placeOf(commit) > placeOf(loss.worstCommit),
          );
    }
    noteRecoveries();
    for (const found of series.losses) {
      const isKnown = own.some(({ alert, loss }) => {
        const absorbed = absorb(loss, alert.state !== 'accepted', found, series, placeOf);
        return absorbed && Object.assign(loss, absorbed);
      });
      if (isKnown) continue;
      const alert = alerts.find((one) => belongsTo(one, found, placeOf)) ?? { state: 'open', losses: [] };
      if (alert.losses.length === 0) alerts.push(alert);
      const loss = { ...found };
      if (alert.losses.length < MAX_LOSSES) alert.losses.push(loss);
      own.push({ alert, loss });
      noteRecoveries();
    }
  }

  return alerts.map(({ state, losses }) => {
    const fixes = losses
      .flatMap(({ fixedCommit }) => fixedCommit ?? [])
      .sort((a, b) => placeOf(a) - placeOf(b));
    const isFixed = state !== 'accepted' && fixes.length === losses.length;
    return {
      state: isFixed ? 'fixed' : state === 'accepted' ? state : 'open',
      losses: losses.sort(worstFirst),
      fixedCommit: isFixed ? fixes.at(-1) : undefined,
    };
  });
}

/** What gates must know of these alerts. */
export const knownLosses = (alerts: Tracked[]): KnownLoss[] =>
  alerts.flatMap(({ state, losses }) =>
    losses
      .filter(({ fixedCommit }) => !fixedCommit)
      .map((loss) => {
        const worst = { commit: loss.worstCommit, position: new Map(loss.positions).get(loss.worstCommit) };
        return { ...loss, acceptedAt: state === 'accepted' ? worst : undefined };
      }),
  );
