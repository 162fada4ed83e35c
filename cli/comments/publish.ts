// Neither host can edit a comment only if it is unchanged. So a job writes, waits, reads again and puts back whatever
// another job's write has lost, until the comment holds all that it has seen.
import { setTimeout as sleep } from 'node:timers/promises';
import { CodedError } from '../../services/platform/errors.js';
import { ApiError } from './api.js';
import { bodyOf, idOf, isOurs, merged, sectionsIn, type Section } from './sections.js';
import type { Thread } from './threads.js';

const MAX_WRITES = 8;
const MAX_FAILURES = 3;
const MAX_WAIT_MS = 120_000;
/** Longer than another job takes from its read to the end of its write. */
const SETTLE_MS = 2000;

/** Resolves to whether the section stands. It does not where a later job's has its place. */
export async function publish(
  thread: Thread,
  own: Section,
  pause: (ms: number) => Promise<unknown> = sleep,
): Promise<boolean> {
  let known = [own];
  let [writes, failures, waited] = [0, 0, 0];

  /** Whether there was anything to write. */
  async function mend(): Promise<boolean> {
    const head = await thread.head();
    const [first, ...duplicates] = (await thread.ownComments()).filter(({ body }) => isOurs(body));
    const standing = sectionsIn(first?.body ?? '');
    known = merged([...known, ...standing, ...duplicates.flatMap(({ body }) => sectionsIn(body))], head);
    const isWhole = known.every((section) => standing.some((one) => idOf(one) === idOf(section)));
    if (isWhole && duplicates.length === 0) return false;
    if (++writes > MAX_WRITES) throw new CodedError('invalid_request', 'Other jobs kept overwriting it.');
    if (!first) await thread.create(bodyOf(known, head));
    else if (!isWhole) await thread.update(first.id, bodyOf(known, head));
    for (const { id } of duplicates) {
      await thread.remove(id).catch((error: unknown) => {
        if (!(error instanceof ApiError && error.answer === 404)) throw error;
      });
    }
    return true;
  }

  for (;;) {
    try {
      if (!(await mend())) return known.includes(own);
      await pause(SETTLE_MS * (1 + (Math.random() * writes) / 2));
    } catch (error) {
      // It starts over with a read, since a write that failed may have landed, and one that waited is out of date.
      if (!(error instanceof ApiError) || ++failures > MAX_FAILURES) throw error;
      const { answer = 500, waitMs } = error;
      // A comment that was found may have been deleted since.
      if (waitMs === undefined && answer < 500 && !(answer === 404 && writes > 0 && failures === 1))
        throw error;
      const wait = waitMs ?? 1000 * failures;
      if ((waited += wait) > MAX_WAIT_MS)
        throw new CodedError(
          'rate_limited',
          `${error.message} Its rate limit ends in ${Math.ceil(wait / 1000)} s, which is too long to wait.`,
        );
      await pause(wait);
    }
  }
}
