import type { LegacyCount, LegacyUsage as Snapshot } from '../../schemas/generated/runtime.js';
import type { Actor } from '../access/index.js';

/** Callers choose their own names, so the rest are counted together. */
const MAX_KEYS = 200;
const MAX_WORKSPACES = 1000;
const SHOWN = 20;

type Tally = Map<string, LegacyCount>;

/** Who still calls legacy paths: by workspace, in this process, since it started. */
export interface LegacyUsage {
  count(actor: Actor, call: { method: string; path: string; caller: string }): void;
  snapshot(actor: Actor): Snapshot;
  forget(this: void, tenantId?: string): void;
}

function add(tally: Tally, wanted: string, method: string): void {
  const key = tally.has(wanted) || tally.size < MAX_KEYS ? wanted : '(others)';
  const { count = 0, methods = [] } = tally.get(key) ?? {};
  tally.set(key, {
    key,
    count: count + 1,
    methods: [...new Set([...methods, method])],
    lastSeenAt: Date.now(),
  });
}

const top = (tally: Tally): LegacyCount[] =>
  [...tally.values()].sort((a, b) => b.count - a.count).slice(0, SHOWN);

export function createLegacyUsage(): LegacyUsage {
  const byWorkspace = new Map<string, { paths: Tally; callers: Tally; subjects: Tally }>();
  const keyOf = ({ tenantId, workspaceId }: Actor): string => `${tenantId}/${workspaceId}`;
  const talliesOf = (actor: Actor) =>
    byWorkspace.get(keyOf(actor)) ?? {
      paths: new Map() as Tally,
      callers: new Map() as Tally,
      subjects: new Map() as Tally,
    };

  return {
    count(actor, { method, path, caller }) {
      const tallies = talliesOf(actor);
      if (byWorkspace.size < MAX_WORKSPACES) byWorkspace.set(keyOf(actor), tallies);
      add(tallies.paths, path, method);
      add(tallies.callers, caller.slice(0, 120), method);
      add(tallies.subjects, actor.userId, method);
    },

    snapshot(actor) {
      const { paths, callers, subjects } = talliesOf(actor);
      return {
        totalLegacyRequests: [...paths.values()].reduce((total, { count }) => total + count, 0),
        trackedPathCount: paths.size,
        trackedCallerCount: callers.size,
        trackedAuthSubjectCount: subjects.size,
        topPaths: top(paths),
        topCallers: top(callers),
        topAuthSubjects: top(subjects),
      };
    },

    forget(tenantId) {
      for (const key of byWorkspace.keys()) if (key.startsWith(`${tenantId}/`)) byWorkspace.delete(key);
    },
  };
}
