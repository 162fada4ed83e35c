// Ends what outlives its request's check. Nothing is announced, so nothing can be missed: each server asks again.
import { CodedError } from '../platform/errors.js';
import { Outage } from '../platform/outage.js';
import { lackOf, type Pass } from './actor.js';
import { unauthorized } from './credentials.js';
import type { Permission } from './permissions.js';

export const RECHECK_EVERY_MS = 2000;
/** A minute outlasts a database's restart. After that, other servers may know of revocations that this one does not. */
const MAX_UNANSWERED_CHECKS = 30;

export interface Lapses {
  /** Why the pass no longer gives any one of `wanted`, or undefined if it does. It throws if that cannot be told. */
  of(pass: Pass, wanted: Permission[]): Promise<CodedError | undefined>;
  /** Calls `onLapse` once, soon after the pass stops giving any one of `wanted`. Returns what ends the watch. */
  watch(pass: Pass, wanted: Permission[], onLapse: (reason: CodedError) => void): () => void;
}

interface Watcher {
  wanted: Permission[];
  onLapse(reason: CodedError): void;
}

/** What a pass gives now, or its refusal. */
type Answer = ReadonlySet<Permission> | CodedError;

const reasonIn = (answer: Answer, wanted: Permission[]): CodedError | undefined =>
  answer instanceof CodedError ? answer : lackOf(answer, wanted);

export function createLapses(permissionsOf: (pass: Pass) => Promise<ReadonlySet<Permission>>): Lapses {
  const groups = new Map<string, { watchers: Set<Watcher>; timer: NodeJS.Timeout }>();

  const ask = (pass: Pass): Promise<Answer> =>
    permissionsOf(pass).catch((error: unknown) => {
      if (error instanceof CodedError) return error;
      throw error;
    });

  /** All who hold one pass share its checks. */
  function startGroup(pass: Pass) {
    const watchers = new Set<Watcher>();
    let [isAsking, unanswered] = [false, 0];

    function tell(told: Watcher[], answer: Answer): void {
      for (const watcher of told) {
        const reason = reasonIn(answer, watcher.wanted);
        if (reason && watchers.delete(watcher)) watcher.onLapse(reason);
      }
    }

    async function check(): Promise<void> {
      // One who joins while the question is out has been checked more recently than it.
      const told = [...watchers];
      if (pass.expiresAt !== undefined && pass.expiresAt <= Date.now())
        tell(told, unauthorized('The credential has expired'));
      if (++unanswered > MAX_UNANSWERED_CHECKS)
        tell(told, new Outage('database_unavailable', undefined).toCoded());
      if (isAsking) return;
      isAsking = true;
      const answer = await ask(pass).catch(() => undefined);
      isAsking = false;
      if (!answer) return;
      unanswered = 0;
      tell(told, answer);
    }
    return { watchers, timer: setInterval(() => void check(), RECHECK_EVERY_MS).unref() };
  }

  return {
    of: async (pass, wanted) => reasonIn(await ask(pass), wanted),

    watch(pass, wanted, onLapse) {
      const key = JSON.stringify(pass);
      const group = groups.get(key) ?? startGroup(pass);
      const watcher = { wanted, onLapse };
      groups.set(key, group);
      group.watchers.add(watcher);
      return () => {
        group.watchers.delete(watcher);
        if (group.watchers.size > 0 || groups.get(key) !== group) return;
        clearInterval(group.timer);
        groups.delete(key);
      };
    },
  };
}
