// The events of runs that call tools and then conclude, and their records.
import type { ClaimSupport, Finding } from '../../../schemas/generated/agent/results.js';
import type { DataEnvelope } from '../../../schemas/generated/skills.js';
import { parsedOrText } from '../../platform/nesting.js';
import { isRow, type Row } from '../skills/rows.js';
import {
  eventDraft,
  evidenceDraft,
  evidenceIdsIn,
  isComparison,
  linkKey,
  type RecordDraft,
} from './drafts.js';

export type WorkEvent =
  | ['progress', { phase: string; message: string }]
  | ['agent_task_dispatched', { taskId: string; toolName: string; args: unknown; message: string }]
  | ['data', { taskId: string; envelope: DataEnvelope[] }]
  | ['agent_response', { taskId: string; result: string; isError?: boolean }];

/** How events become records, by type. One that is not listed becomes a record of the kind `event`. */
export type Recorders<Event extends [string, object]> = {
  [One in Event as One[0]]?: (data: One[1], type: string) => RecordDraft[];
};

type Found = Pick<Finding, 'severity' | 'title' | 'description'> &
  Partial<Pick<Finding, 'category' | 'recommendations'>>;
export type Completion = Row & { findings: Found[] };

/** What is said of an answer as a whole. Its other fields repeat the evidence, so only these are taken. */
const OUTCOME_FIELDS = [
  'confidence',
  'rounds',
  'totalDurationMs',
  'executionTimeMs',
  'partial',
  'terminationReason',
  'terminationMessage',
  'claimVerificationResult',
];

const CONCLUSION = linkKey('conclusion');

const invocationOf = (taskId: string): string => linkKey('task', taskId);

/** A line that cites evidence is a record of its own, so that it can go with the evidence while the rest stays. */
export function conclusionDrafts(
  text: string,
  claims: ClaimSupport[] = [],
  restsOn: string[] = [],
): RecordDraft[] {
  const parts: { lines: string[]; cites: string[] }[] = [];
  for (const line of text ? text.split('\n') : []) {
    const [cites, last] = [evidenceIdsIn(line), parts.at(-1)];
    if (last && (line.trim() === '' || cites.length + last.cites.length === 0)) last.lines.push(line);
    else parts.push({ lines: [line], cites });
  }
  const unsupported = claims.flatMap(
    ({ supportLevel, text }) => (supportLevel === 'unsupported' && text) || [],
  );
  return parts.map(({ lines, cites }) => {
    const body = lines.join('\n');
    return {
      kind: 'conclusion',
      label: 'assistant',
      invocation: CONCLUSION,
      status: unsupported.some((claim) => body.includes(claim)) ? 'unsupported' : undefined,
      body,
      rests_on: [...cites, ...restsOn],
    };
  });
}

function finding(found: Found): RecordDraft {
  const { category, title, severity, description, recommendations = [] } = found;
  const cites = evidenceIdsIn(found);
  return {
    kind: 'finding',
    label: category || title,
    status: severity,
    body: [description || title, ...recommendations.map(({ text }) => text)].join('\n'),
    rests_on: cites.length > 0 ? cites : ['tools'],
  };
}

export function completionDrafts(data: Completion, type: string): RecordDraft[] {
  const outcome = eventDraft(type, Object.fromEntries(OUTCOME_FIELDS.map((name) => [name, data[name]])));
  // The check of the claims quotes them.
  return [...data.findings.map(finding), { ...outcome, rests_on: [CONCLUSION, ...(outcome.rests_on ?? [])] }];
}

export const WORK_RECORDERS: Recorders<WorkEvent> = {
  agent_task_dispatched: ({ taskId, toolName, args }) => [
    {
      kind: 'tool_call',
      label: isRow(args) && typeof args.skillId === 'string' ? `${toolName} ${args.skillId}` : toolName,
      invocation: invocationOf(taskId),
      status: 'proposed',
      body: args,
    },
  ],
  // A comparison repeats figures of tables that it does not name, and that an earlier call may have made.
  data: ({ taskId, envelope }) =>
    envelope.map((one) => ({
      ...evidenceDraft(one, invocationOf(taskId)),
      ...(isComparison(one) && { rests_on: ['tools'] }),
    })),
  agent_response({ taskId, result, isError }) {
    const body = parsedOrText(result);
    const status = isError || (isRow(body) && body.error) ? 'error' : 'returned';
    // It may show rows of a table that an earlier call made.
    const rests_on = evidenceIdsIn(body);
    return [{ kind: 'tool_result', label: '', invocation: invocationOf(taskId), status, body, rests_on }];
  },
};

export function draftsOf(recorders: object, { type, data }: { type: string; data: object }): RecordDraft[] {
  return (recorders as Recorders<[string, object]>)[type]?.(data, type) ?? [eventDraft(type, data)];
}
