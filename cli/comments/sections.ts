// The one comment holds a section for each job. Any job can merge any two versions of it to the same result, which is
// what lets jobs share it without a lock.
import Type from 'typebox';
import Value from 'typebox/value';
import { counted } from '../../services/analysis/format.js';

const MARK = '<!-- tracehound gate -->';
const END = '<!-- tracehound end -->';
const BEGINNING = /^<!-- tracehound section (\{.*\}) -->$/;
const CUT = "The rest is in the job's log.";
/** GitHub takes 65,536 characters, and GitLab more. */
const MAX_CHARS = 64_000;
const MAX_SECTIONS = 60;
const VERDICTS = ['fail', 'inconclusive', 'pass'] as const;

const Hash = Type.String({ pattern: '^[0-9a-f]{1,12}$' });
const StampSchema = Type.Object(
  {
    job: Hash,
    /** Of all the benchmarks that it ran, and of a few by themselves. */
    suite: Hash,
    samples: Type.Array(Hash, { maxItems: 8 }),
    /** The commit that it built, and the proposal's last commit or those that may be it. */
    commits: Type.Array(Hash, { maxItems: 3 }),
    /** Its pipeline, its attempt and its time. */
    order: Type.Tuple([Type.Number(), Type.Number(), Type.Number()]),
    verdict: Type.Enum(VERDICTS),
  },
  { additionalProperties: false },
);

export type Stamp = Type.Static<typeof StampSchema>;

export interface Section {
  stamp: Stamp;
  /** Markdown in which no line needs the next one, so that it can be cut at any. */
  text: string;
}

export const isOurs = (body: string): boolean => body.startsWith(MARK);
export const idOf = ({ stamp: { job, suite, commits, order } }: Section): string =>
  [job, suite, ...commits, ...order].join();
export const isOfHead = ({ stamp }: Section, head?: string): boolean =>
  head === undefined || stamp.commits.length === 0 || stamp.commits.some((commit) => head.startsWith(commit));

function stampIn(line: string): Stamp | undefined {
  try {
    const stamp: unknown = JSON.parse(BEGINNING.exec(line)?.[1] ?? '');
    return Value.Check(StampSchema, stamp) ? stamp : undefined;
  } catch {
    return undefined;
  }
}

/** A mark counts only as a whole line, and no name from a trace or a commit ever begins one. */
export function sectionsIn(body: string): Section[] {
  const sections: Section[] = [];
  let open: { stamp: Stamp; lines: string[] } | undefined;
  for (const line of body.split(/\r?\n/)) {
    const stamp = line.startsWith('<!--') ? stampIn(line) : undefined;
    if (stamp) open = { stamp, lines: [] };
    else if (line !== END) open?.lines.push(line);
    else if (open) sections.push({ stamp: open.stamp, text: open.lines.splice(0).join('\n').trim() });
    if (line === END) open = undefined;
  }
  return sections;
}

/** Shards have one name and different benchmarks. From one commit to the next, a job's benchmarks may change a little. */
const isSameJob = (a: Stamp, b: Stamp): boolean =>
  a.job === b.job &&
  (a.suite === b.suite ||
    (a.commits[0] !== b.commits[0] && a.samples.some((one) => b.samples.includes(one))));

/** Each job's latest section, in the order in which they are shown. A result for `head` is later than any other. */
export function merged(sections: Section[], head?: string): Section[] {
  const byCurrency = (a: Section, b: Section): number =>
    Number(isOfHead(b, head)) - Number(isOfHead(a, head));
  const byRecency = (a: Section, b: Section): number =>
    b.stamp.order.map((part, index) => part - (a.stamp.order[index] ?? 0)).find(Boolean) ??
    idOf(a).localeCompare(idOf(b));
  const byVerdict = (a: Section, b: Section): number =>
    VERDICTS.indexOf(a.stamp.verdict) - VERDICTS.indexOf(b.stamp.verdict);
  const kept: Section[] = [];
  for (const section of sections.toSorted((a, b) => byCurrency(a, b) || byRecency(a, b)))
    if (!kept.some(({ stamp }) => isSameJob(stamp, section.stamp))) kept.push(section);
  return kept
    .sort((a, b) => byCurrency(a, b) || byVerdict(a, b) || idOf(a).localeCompare(idOf(b)))
    .slice(0, MAX_SECTIONS);
}

function cutTo(text: string, room: number): string {
  if (text.length <= room) return text;
  const fitting = text.slice(0, Math.max(0, text.lastIndexOf('\n', room - CUT.length - 2)));
  return `${fitting.trimEnd()}\n\n${CUT}`;
}

/** The most that any text may keep, if the short ones keep all. */
function fairShare(lengths: number[], total: number): number {
  let left = total;
  for (const [index, length] of lengths.toSorted((a, b) => a - b).entries()) {
    const share = Math.floor(left / (lengths.length - index));
    if (length > share) return share;
    left -= length;
  }
  return total;
}

function compose(
  sections: Section[],
  head: string | undefined,
  textOf: (section: Section) => string,
): string {
  const current = sections.filter((section) => isOfHead(section, head));
  const troubled = current.filter(({ stamp }) => stamp.verdict !== 'pass');
  // Where nothing is more telling, the only result stays open.
  const open = troubled.length > 0 ? troubled : current.length === 1 ? current : [];
  const written = (section: Section): string =>
    `<!-- tracehound section ${JSON.stringify(section.stamp)} -->\n\n${textOf(section)}\n\n${END}`;
  const folded = (summary: string, some: Section[]): string[] =>
    some.length > 0 ? [`<details><summary>${summary}</summary>`, ...some.map(written), '</details>'] : [];
  const passed = current.filter((section) => !open.includes(section));
  const earlier = sections.filter((section) => !current.includes(section));
  const earlierFailures = earlier.filter(({ stamp }) => stamp.verdict === 'fail').length;
  return [
    MARK,
    ...open.map(written),
    ...folded(`✅ Performance gate: ${counted(passed.length, 'job')} passed`, passed),
    ...folded(
      `Performance gate: ${counted(earlier.length, 'result')} for an earlier commit${earlierFailures > 0 ? `, of which ${earlierFailures} failed` : ''}`,
      earlier,
    ),
  ].join('\n\n');
}

export function bodyOf(sections: Section[], head?: string): string {
  const room = fairShare(
    sections.map(({ text }) => text.length),
    MAX_CHARS - compose(sections, head, () => '').length,
  );
  return compose(sections, head, ({ text }) => cutTo(text, room));
}
