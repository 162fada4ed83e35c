// When to try again, after a failed attempt.
const [MINUTE, HOUR] = [60, 3600];

/** In seconds. They come to nearly 26 hours. */
const DELAYS = [5, 30, 2 * MINUTE, 10 * MINUTE, 30 * MINUTE, HOUR, 2 * HOUR, 4 * HOUR, 8 * HOUR, 10 * HOUR];
/** So that what failed together does not return together. */
const JITTER = 0.1;

const OVERLOADED = [429, 502, 503, 504];
const USUAL_PAUSE_SECONDS = 5;
const MAX_PAUSE_SECONDS = HOUR;

/** Seconds until the next attempt of a delivery that has had so many retries, if it gets another. */
export function retryDelay(retries: number, random = Math.random()): number | undefined {
  const delay = DELAYS[retries];
  return delay && delay * (1 + JITTER * (2 * random - 1));
}

/** `Retry-After` is a number of seconds or an HTTP date, whose oldest form leaves out that it is in GMT. */
function secondsAsked(header: string, now: number): number {
  if (/^\d+$/.test(header)) return Number(header);
  if (!/^[A-Z][a-z]+,? .*\d\d:\d\d:\d\d/.test(header)) return NaN;
  return (Date.parse(header.endsWith('GMT') ? header : `${header} GMT`) - now) / 1000;
}

/** Seconds for which a receiver that refused one delivery is sent none. */
export function pauseAfter(statusCode: number, retryAfter: string | null, now = Date.now()): number {
  const asked = secondsAsked(retryAfter ?? '', now);
  if (Number.isNaN(asked)) return OVERLOADED.includes(statusCode) ? USUAL_PAUSE_SECONDS : 0;
  return Math.min(Math.max(asked, 0), MAX_PAUSE_SECONDS);
}
