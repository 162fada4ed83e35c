// Lets callers who want the same result wait for one piece of work.
import { CodedError } from './errors.js';

interface Work<T> {
  result: Promise<T>;
  stop: AbortController;
  waiting: number;
  giveUp?: NodeJS.Timeout;
}

export type Join<T> = (
  key: string,
  start: (signal: AbortSignal) => Promise<T>,
  signal: AbortSignal,
) => Promise<T>;

/** Work outlasts its last caller by `lingerMs`, so that one who asks again, as by a reload, finds it going or done. */
export function sharedWork<T>(lingerMs: number): Join<T> {
  const works = new Map<string, Work<T>>();

  return (key, start, signal) =>
    new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const stop = new AbortController();
      const work = works.get(key) ?? { result: start(stop.signal), stop, waiting: 0 };
      works.set(key, work);
      work.waiting++;
      clearTimeout(work.giveUp);

      const forget = (): void => void (works.get(key) === work && works.delete(key));
      function leave(): void {
        reject(signal.reason as Error);
        if (--work.waiting > 0) return;
        work.giveUp = setTimeout(() => {
          forget();
          work.stop.abort(new CodedError('cancelled', 'The caller hung up.'));
        }, lingerMs).unref();
      }
      signal.addEventListener('abort', leave);
      work.result
        .finally(() => {
          signal.removeEventListener('abort', leave);
          if (!signal.aborted) forget();
        })
        .then(resolve, reject);
    });
}
