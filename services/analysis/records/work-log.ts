// The records of runs that log their work as the agent does: analyses, conversations and scene reconstructions.
import type { DataEnvelope } from '../../../schemas/generated/skills.js';
import { parsedOrText, rowOf, textOf } from '../../replay/core/index.js';
import { rowsOf, type Row } from '../skills/rows.js';
import {
  eventDraft,
  evidenceDraft,
  evidenceIdsIn,
  isComparison,
  linkKey,
  type RecordDraft,
} from './drafts.js';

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

type Mapper = (data: Row, type: string) => RecordDraft[];

const invocationOf = ({ taskId }: Row): string => linkKey('task', taskId);

/** A line that cites evidence is a record of its own, so that it can go with the evidence while the rest stays. */
function conclusion(text: unknown, claims: Row[] = [], restsOn: string[] = []): RecordDraft[] {
  const parts: { lines: string[]; cites: string[] }[] = [];
  for (const line of textOf(text)?.split('\n') ?? []) {
    const [cites, last] = [evidenceIdsIn(line), parts.at(-1)];
    if (last && (line.trim() === '' || cites.length + last.cites.length === 0)) last.lines.push(line);
    else parts.push({ lines: [line], cites });
  }
  const unsupported = claims.flatMap(
    ({ supportLevel, text }) => (supportLevel === 'unsupported' && textOf(text)) || [],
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

function finding(found: Row): RecordDraft {
  const cites = evidenceIdsIn(found);
  const advice = rowsOf(found.recommendations).flatMap(({ text }) => textOf(text) ?? []);
  return {
    kind: 'finding',
    label: textOf(found.category) ?? textOf(found.title) ?? '',
    status: textOf(found.severity),
    body: [textOf(found.description) ?? textOf(found.title), ...advice].join('\n'),
    rests_on: cites.length > 0 ? cites : ['tools'],
  };
}

function completion(data: Row, type: string): RecordDraft[] {
  const outcome = eventDraft(type, Object.fromEntries(OUTCOME_FIELDS.map((name) => [name, data[name]])));
  // The check of the claims quotes them.
  return [
    ...rowsOf(data.findings).map(finding),
    { ...outcome, rests_on: [CONCLUSION, ...(outcome.rests_on ?? [])] },
  ];
}

/** A comparison repeats figures of tables that it does not name, and that an earlier call may have made. */
const table = (envelope: DataEnvelope, invocation: string): RecordDraft => ({
  ...evidenceDraft(envelope, invocation),
  ...(isComparison(envelope) && { rests_on: ['tools'] }),
});

/** Made from evidence that it does not name. */
const derived: Mapper = (data, type) => [{ ...eventDraft(type, data), rests_on: ['tools'] }];

const MAPPERS: Record<string, Mapper> = {
  record_question: ({ query }) => [{ kind: 'message', label: 'user', body: query }],
  record_manifest: (data) => [
    { kind: 'configuration', label: 'manifest', body: { ...data, runId: undefined } },
  ],
  thought: ({ thought }) => [{ kind: 'message', label: 'reasoning', body: thought }],

  agent_task_dispatched: (data) => [
    {
      kind: 'tool_call',
      label: [data.toolName, rowOf(data.args).skillId].flatMap((name) => textOf(name) ?? []).join(' '),
      invocation: invocationOf(data),
      status: 'proposed',
      body: data.args,
    },
  ],
  data: (data) => ([data.envelope].flat() as DataEnvelope[]).map((one) => table(one, invocationOf(data))),
  agent_response(data) {
    const body = parsedOrText(data.result);
    const status = data.isError || rowOf(body).error ? 'error' : 'returned';
    // It may show rows of a table that an earlier call made.
    return [
      {
        kind: 'tool_result',
        label: '',
        invocation: invocationOf(data),
        status,
        body,
        rests_on: evidenceIdsIn(body),
      },
    ];
  },

  conclusion: (data) => conclusion(data.conclusion),
  analysis_completed: (data, type) => [
    ...conclusion(data.conclusion, rowsOf(data.claimSupport)),
    ...completion(data, type),
  ],
  scene_reconstruction_completed: (data, type) => [
    ...conclusion(data.narrative, [], ['tools']),
    ...completion(data, type),
  ],
  scene_story_detected: derived,
  scene_story_report_ready: derived,
  scene_story_selection_ready: derived,
  track_data: derived,

  // These spell out again, piece by piece, what other records hold. They would outlive its exclusion.
  answer_token: () => [],
  conversation_step: () => [],
};

/** `types` are those of all the run's events. */
export function agentDrafts(type: string, data: object, types: ReadonlySet<string>): RecordDraft[] {
  if (type === 'conclusion' && types.has('analysis_completed')) return [];
  const mapper = Object.hasOwn(MAPPERS, type) ? MAPPERS[type] : undefined;
  return mapper?.(data as Row, type) ?? [eventDraft(type, data)];
}
