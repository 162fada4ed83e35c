import semver from 'semver';
import type { UpdateError, UpdateStatus } from '../../schemas/generated/updates.js';
import { ask, type Failure, type Network } from './ask.js';
import { versionOf, type Channel } from './channels.js';
import type { Installation } from './installation.js';
import { loadAnswer, saveAnswer } from './saved-answer.js';

const REUSE_MS = 30_000;
const FRESH_MS = 6 * 3_600_000;
const RETRY_MS = 5 * 60_000;
const STATES = { [-1]: 'update_available', 0: 'up_to_date', 1: 'ahead' } as const;

export type Finding = Omit<UpdateStatus, 'schemaVersion' | 'current'>;

export interface Watch {
  status(): Finding;
  check(): Promise<Finding>;
}

const iso = (time: number): string => new Date(time).toISOString();

/** Keeps a channel's last good answer, and decides when to ask it again. */
export async function watch(
  channel: Channel,
  { manifest, distribution }: Installation,
  network: Network,
  dataDir: string,
): Promise<Watch> {
  const { now } = network;
  const { source, url } = channel;
  const saved = await loadAnswer(dataDir);
  let answer = saved?.url === url && saved.at <= now() ? saved : undefined;
  let lastError: UpdateError | undefined;
  let askedAt = answer?.at ?? -Infinity;
  let quietMs = REUSE_MS;
  let asking: Promise<void> | undefined;

  const fail = ({ code, message }: Failure): void => {
    lastError = { code, message, at: iso(now()) };
  };

  async function refresh(): Promise<void> {
    const outcome = await ask(network, channel, `${manifest.name}/${manifest.version}`);
    askedAt = now();
    quietMs = ('code' in outcome && outcome.pauseMs) || REUSE_MS;
    if ('code' in outcome) return fail(outcome);
    answer = { url, at: askedAt, release: outcome };
    lastError = undefined;
    await saveAnswer(dataDir, answer).catch(() =>
      fail({ code: 'cache_error', message: 'The answer could not be saved. Make the data folder writable.' }),
    );
  }

  function refreshAfter(waitMs: number): void {
    if (now() - askedAt >= Math.max(waitMs, quietMs))
      asking ??= refresh().finally(() => (asking = undefined));
  }

  const isStale = (): boolean => !answer || answer.at < askedAt || now() - answer.at >= FRESH_MS;

  function finding(): Finding {
    if (!answer) return { state: asking ? 'checking' : 'error', source, lastError };
    const { release } = answer;
    const version = versionOf(release);
    const state = STATES[semver.compare(manifest.version, version)];
    const upgrade = channel.upgrade(release);
    return {
      state,
      source,
      checkedAt: iso(answer.at),
      stale: isStale(),
      latest: { version, publishedAt: release.publishedAt, releaseUrl: upgrade.url },
      action: state === 'update_available' ? { kind: distribution, ...upgrade } : undefined,
      lastError,
    };
  }

  return {
    status() {
      if (isStale()) refreshAfter(RETRY_MS);
      return finding();
    },
    async check() {
      refreshAfter(REUSE_MS);
      await asking;
      return finding();
    },
  };
}
