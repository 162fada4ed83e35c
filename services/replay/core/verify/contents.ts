// What the checks of an archive's statements read, and how they answer.
import type { DataEnvelope } from '../../../../schemas/generated/skills.js';
import type { RecordKind } from '../../../analysis/records/record.js';
import type { Analysed } from '../../../analysis/skills/present.js';
import type { Row } from '../../../analysis/skills/rows.js';
import { groupBy } from '../../../platform/collections.js';
import { messageOf } from '../../../platform/errors.js';
import type { KeptRecord } from '../format.js';

export interface Contents {
  records: KeptRecord[];
  kindsLeftOut: Set<RecordKind>;
}

export interface Check {
  subject: string;
  /** `unlike_skill`: the Skill here says no such thing, though the sender's version of it may have. */
  outcome: 'confirmed' | 'refuted' | 'unchecked' | 'unlike_skill';
  /** Why it is not confirmed. */
  detail?: string;
}

const NOT_CHECKED: RecordKind[] = ['message', 'event', 'report', 'file', 'approval', 'session'];
const MAX_QUOTED_LENGTH = 120;

/** The calls of an imported log can be many, and nothing rests on them. */
export const isCheckable = ({ kind, harness = 'skill' }: KeptRecord): boolean =>
  !NOT_CHECKED.includes(kind) &&
  (!/^(tool_|configuration)/.test(kind) || ['skill', 'agent'].includes(harness));

export const ofKind = ({ records }: Contents, wanted: RecordKind): KeptRecord[] =>
  records.filter(({ kind }) => kind === wanted);

export const confirmed = (subject: string): Check => ({ subject, outcome: 'confirmed' });
export const refuted = (subject: string, detail: string): Check => ({ subject, outcome: 'refuted', detail });
export const unchecked = (subject: string, detail: string): Check => ({
  subject,
  outcome: 'unchecked',
  detail,
});

export const quoted = (text: string): string =>
  JSON.stringify(text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH)}…` : text);

/** An archive is anybody's file, so a record may have any shape. */
export function guarded(subject: string, check: () => Check[]): Check[] {
  try {
    return check();
  } catch (error) {
    return [refuted(subject, `it is not what a replay holds (${messageOf(error)})`)];
  }
}

/** One Skill on one trace of a batch or gate. */
export interface Result {
  record: KeptRecord;
  call: Row;
  /** Undefined if the trace could not be analysed. */
  analysed?: Analysed;
  findings: KeptRecord[];
  isRedacted: boolean;
}

export function resultsIn(contents: Contents): Result[] {
  const own = contents.records.filter(({ harness }) => harness === 'skill');
  const byCall = groupBy(own, ({ invocation, rests_on }) => invocation ?? rests_on?.[0] ?? '');
  return [...byCall.values()].flatMap((records) => {
    const of = (kind: RecordKind) => ofKind({ ...contents, records }, kind);
    const envelopes = of('evidence').map(({ body }) => JSON.parse(body) as DataEnvelope);
    return of('tool_result').map((record) => ({
      record,
      call: JSON.parse(of('tool_call')[0]?.body ?? '{}') as Row,
      analysed:
        record.media_type === 'application/json'
          ? { ...(JSON.parse(record.body) as Analysed), envelopes, diagnostics: [] }
          : undefined,
      findings: of('finding'),
      isRedacted: records.some(({ kind, redacted }) => kind === 'evidence' && redacted),
    }));
  });
}
