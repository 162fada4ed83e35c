// The names in a cause that may lead to code, and the stretches of code that they lead to.
import type { Cause } from '../../schemas/generated/gates/gates.js';
import type { Named, Source } from './source.js';

const MAX_PATH_CLUES = 8;
/** What each step out from the blamed slice keeps of its weight. */
const OUTWARD = 0.7;
const SYSTEM_THREAD = /^(main|RenderThread|\(unnamed\)|system_server|binder:|HeapTaskDaemon|Jit thread)/i;

export interface Clue {
  name: string;
  weight: number;
  /** A thread's name is cut to 15 characters, and has `#` for every digit. */
  isThread?: boolean;
  /** It is the blamed slice itself. */
  isBlamed?: boolean;
  /** The baseline lacks it. */
  isNew?: boolean;
}

export interface Region {
  source: Source;
  /** Offsets. */
  start: number;
  end: number;
  /** How well a change in it would explain the clue: 1 for the body of the very block that is traced. */
  weight: number;
  /** Where its name is given, and by which text. For a new slice, that is the likeliest line. */
  naming?: { line: number; text: string };
  /** Parts of it that do not run with it, such as a class's methods when it is constructed. */
  except?: { start: number; end: number }[];
  /** What it calls runs inside the slice too. */
  leadsOn?: boolean;
  /** Whoever calls this begins the slice. */
  entry?: Named;
}

export const regionOf = (
  source: Source,
  { start, end }: { start: number; end: number },
  weight: number,
): Region => ({
  source,
  start,
  end,
  weight,
});

export function cluesOf(
  cause: Pick<Cause, 'slice' | 'path' | 'within' | 'kind' | 'thread' | 'blockedOn' | 'between'>,
): Clue[] {
  const {
    slice,
    within,
    path = within === undefined ? [slice] : [within, slice],
    kind,
    thread,
    blockedOn,
    between,
  } = cause;
  const outer = path.slice(0, -1).reverse().slice(0, MAX_PATH_CLUES);
  const threads = [thread, blockedOn?.replace(/^a lock held by /, '')];
  const clues: Clue[] = [
    { name: slice, weight: 1, isBlamed: true, isNew: kind === 'new' },
    ...outer.map((name, index) => ({ name, weight: OUTWARD ** (index + 1) })),
    ...[between?.after, between?.before].flatMap((name) => (name ? { name, weight: 0.4 } : [])),
    ...threads.flatMap((name) =>
      name && !SYSTEM_THREAD.test(name) ? { name, weight: 0.6, isThread: true } : [],
    ),
  ];
  return clues.filter(
    ({ name }, index) =>
      !/^\(.*\)$|\p{Cc}/u.test(name) && clues.findIndex((other) => other.name === name) === index,
  );
}
