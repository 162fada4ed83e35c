// What an upload's form says of its build.
import type { Build } from '../../../schemas/generated/gates/builds.js';
import { distinct } from '../../platform/collections.js';
import { CodedError } from '../../platform/errors.js';

const MAX = { ancestors: 1000, urlLength: 2000 };
const ONE_LINE = /^[^\p{Cc}\p{Cs}]{1,255}$/u;
const ISO_TIME = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)? ?(Z|[+-]\d\d:?\d\d)$/;

export type BuildFields = Pick<
  Build,
  'commit' | 'branch' | 'label' | 'ancestors' | 'committedAt' | 'author' | 'subject' | 'url'
>;

const invalid = (name: string, expected: string): CodedError =>
  new CodedError('invalid_request', `The field "${name}" must be ${expected}.`);

function timeOf(text: string): number {
  // Git counts in seconds, and no commit is old enough for ten digits to be milliseconds.
  const counted = /^\d{1,13}$/.test(text) ? Number(text) * (text.length <= 10 ? 1000 : 1) : NaN;
  const time = ISO_TIME.test(text) ? Date.parse(text) : counted;
  if (time >= 0) return time;
  throw invalid(
    'committedAt',
    'a time such as 2026-03-01T12:00:00Z, or the seconds or milliseconds since 1970',
  );
}

function pageOf(text: string): string {
  if (/^https?:\/\/[^\s\p{Cc}\p{Cs}]+$/iu.test(text) && URL.canParse(text) && text.length <= MAX.urlLength)
    return text;
  throw invalid('url', `an HTTP or HTTPS address of up to ${MAX.urlLength} characters`);
}

export function fieldsOf(form: URLSearchParams): BuildFields {
  const given = (name: string): string => form.getAll(name).at(-1)?.trim() ?? '';
  function line(name: string): string {
    if (ONE_LINE.test(given(name))) return given(name);
    throw invalid(name, 'one line of 1 to 255 characters');
  }
  const optional = <T>(name: string, read: (text: string) => T): T | undefined =>
    given(name) ? read(given(name)) : undefined;
  const optionalLine = (name: string): string | undefined => optional(name, () => line(name));

  const commit = line('commit');
  // A list may come as repeated fields, as the lines of `git rev-list`, with commas or as JSON.
  const listed = form.getAll('ancestors').flatMap((text) => text.match(/[^\s,"[\]]+/g) ?? []);
  const ancestors = distinct(listed).filter((ancestor) => ancestor !== commit);
  if (ancestors.length > MAX.ancestors || !ancestors.every((ancestor) => ONE_LINE.test(ancestor)))
    throw invalid(
      'ancestors',
      `at most ${MAX.ancestors} commits, nearest first, with spaces or commas between them`,
    );
  return {
    commit,
    branch: line('branch'),
    label: optionalLine('label'),
    ancestors: ancestors.length > 0 ? ancestors : undefined,
    committedAt: optional('committedAt', timeOf),
    author: optionalLine('author'),
    subject: optionalLine('subject'),
    url: optional('url', pageOf),
  };
}
