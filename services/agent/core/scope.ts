// The app and the stretch of time that a question means, for the Skills that answer it.
import type { Inquiry } from './inquiry.js';
import { spanOf, type Window } from './measure/index.js';
import type { Token } from './narrow/index.js';
import type { TimeRange } from './question.js';

/** Settings and Phone idle in most traces, and "my Settings screen" does not mean them. */
const ACTIVE_PACKAGES = `
  SELECT str_split(name, ':', 0) FROM th_processes
  WHERE upid IN (SELECT upid FROM th_milestones UNION SELECT upid FROM actual_frame_timeline_slice) AND name GLOB '*.*'
  UNION SELECT str_split(process, ':', 0) FROM th_anrs WHERE process GLOB '*.*'`;

const DURING_THE_LAUNCH =
  /\bduring (the |my |app |its )*(launch|start-?up|(cold|warm|hot) start)|启动(期间|过程中|阶段)/i;

/** "Chrome" is com.android.chrome, if no other active package ends so. "My maps" is a part of one's own app. */
export async function appNamedIn(
  inquiry: Inquiry,
  typed: Token[],
  keywords: string[],
): Promise<string | undefined> {
  const words = typed
    .filter(
      ({ text, unknown }, at) =>
        unknown &&
        /^[A-Za-z][A-Za-z\d]{2,}$/.test(text) &&
        (/^[A-Z]/.test(text) || typed[at - 1]?.filter?.process !== 'app'),
    )
    .map(({ text }) => text.toLowerCase())
    .filter((word) => !keywords.includes(word));
  if (words.length === 0) return undefined;
  const packages = (await inquiry.names().rows(ACTIVE_PACKAGES)).map(String);
  const endingIn = (word: string): string[] =>
    packages.filter((name) => name.toLowerCase().endsWith(`.${word}`));
  return words.map(endingIn).find(({ length }) => length === 1)?.[0];
}

/** The time that the question gives in figures, or as "during the launch". */
export function windowIn(query: string, typed: Token[]): Window | undefined {
  if (DURING_THE_LAUNCH.test(query)) return { during: 'launch' };
  return typed.find(({ window }) => window && !window.during && window.startMs !== window.endMs)?.window;
}

export async function rangeOf(
  inquiry: Inquiry,
  window: Window,
  packageName?: string,
): Promise<TimeRange | undefined> {
  const span = await spanOf(window, inquiry.names(), packageName);
  return span && { start: span.start, end: span.end };
}
