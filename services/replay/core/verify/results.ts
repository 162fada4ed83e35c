// Checks what the Skills of a batch or gate measured and said.
import type { BatchEntry, BatchInput } from '../../../../schemas/generated/batches.js';
import { traceKey } from '../../../analysis/skills/envelope.js';
import type { Analysed } from '../../../analysis/skills/present.js';
import { toRows } from '../../../analysis/skills/rows.js';
import { aggregate } from '../../../batches/core/index.js';
import { groupBy } from '../../../platform/collections.js';
import { messageOf } from '../../../platform/errors.js';
import { redactSecrets } from '../../../platform/secrets.js';
import type { KeptRecord } from '../format.js';
import { confirmed, quoted, refuted, type Check, type Result } from './contents.js';
import type { Runtime } from './released-runtimes.js';
import { MissingTrace, type Rerunner } from './rerun.js';
import { makersOf, type Version } from './versions.js';

const titleOf = ({ record }: Result): string => `${record.label} on ${record.session_id}`;
const hidden = (text: string): string => redactSecrets(text).text;
const wordsOf = (text: string): string => text.replaceAll(/-?\d[\d.,]*/g, '#');

/** A metric is a cell in the first row of its step, though the step's table need not show that cell. */
function checkCells(result: Result, { catalog }: Version): Check[] {
  const { skillId = '', metrics = [], envelopes = [] } = result.analysed ?? {};
  const declared = (catalog.has(skillId) && catalog.get(skillId).metrics) || [];
  const problems = metrics.flatMap(({ key, value, evidenceRefId }) => {
    const table = envelopes.find(({ meta }) => meta.evidenceRefId === evidenceRefId);
    const row = (table && toRows(table.data)[0]) ?? {};
    const cell =
      row[
        declared
          .find((one) => one.key === key)
          ?.from.split('.')
          .at(-1) ?? ''
      ];
    const isShown = value !== null && Object.values(row).includes(value);
    return isShown || typeof cell !== 'number'
      ? []
      : `${key} is ${value}, and ${evidenceRefId} holds ${cell}`;
  });
  return problems.map((problem) => refuted(titleOf(result), problem));
}

export function checkMetrics(result: Result, versions: Version[]): Check[] {
  const byMaker = makersOf(result.analysed?.envelopes ?? [], versions).map((one) => checkCells(result, one));
  return byMaker.every(({ length }) => length > 0) ? (byMaker[0] ?? []) : [];
}

function batchAnswers(
  results: Result[],
  metricsOf: Runtime['batchMetrics'],
  answer: Runtime['batchAnswer'],
): string[] {
  const keys = results[0]?.call.groupBy as string[] | undefined;
  const entries = results.map(({ analysed, call }, ordinal): BatchEntry => ({
    ordinal,
    input: { ordinal, label: '', source: 'workspace_trace', tags: call.tags as BatchInput['tags'] },
    status: 'completed',
    subject: analysed?.subject,
    metrics: analysed?.success ? metricsOf(analysed) : [],
    evidenceEnvelopeIds: [],
    diagnostics: [],
    executionTimeMs: 0,
  }));
  // Records are in the order in which traces finished. A tie between groups goes by the order in which they were given.
  const kinds = groupBy(entries, ({ subject, metrics }) =>
    JSON.stringify([subject, metrics.map(({ key }) => key)]),
  );
  return [[], ...kinds.values()].map((first) => {
    const perTrace = [...new Set([...first, ...entries])];
    return hidden(answer({ perTrace, aggregate: aggregate(perTrace, perTrace.length, keys) }));
  });
}

export function checkBatchAnswer({ body }: KeptRecord, results: Result[], versions: Version[]): Check {
  // A batch that an upgrade interrupted has results of two versions.
  const answers = versions.flatMap((likeliest) =>
    batchAnswers(
      results,
      (analysed) => {
        const makers = makersOf(analysed.envelopes, versions);
        return (makers.find((one) => one === likeliest) ?? makers[0] ?? likeliest).runtime.batchMetrics(
          analysed,
        );
      },
      likeliest.runtime.batchAnswer,
    ),
  );
  const subject = `the conclusion ${quoted(body)}`;
  return answers.includes(body)
    ? confirmed(subject)
    : refuted(subject, `its traces' results give ${quoted(answers[0] ?? '')}`);
}

/** The same words with other figures are no other version of the Skill. */
function compareText(subject: string, text: string, said: string[]): Check {
  if (said.includes(text)) return confirmed(subject);
  const alike = said.find((one) => wordsOf(one) === wordsOf(text));
  return alike === undefined
    ? { subject, outcome: 'unlike_skill', detail: 'the Skill here does not say that of the trace' }
    : refuted(subject, `the trace gives ${quoted(alike)}`);
}

function compare(result: Result, { summary, metrics, diagnostics }: Analysed): Check[] {
  const said = diagnostics.map(({ message, suggestions = [] }) =>
    hidden([message, ...suggestions].join('\n')),
  );
  const problems = (result.analysed?.metrics ?? []).flatMap(({ key, value }) => {
    const actual = metrics.find((metric) => metric.key === key);
    return !actual || actual.value === value ? [] : `${key} is ${value}, and the trace gives ${actual.value}`;
  });
  const unknown = (result.analysed?.metrics ?? []).filter(
    ({ key }) => !metrics.some((one) => one.key === key),
  );
  return [
    ...unknown.map(({ key }): Check => ({
      subject: titleOf(result),
      outcome: 'unlike_skill',
      detail: `the Skill here does not measure ${key}`,
    })),
    problems.length > 0
      ? refuted(titleOf(result), problems.join('; '))
      : compareText(titleOf(result), result.analysed?.summary ?? '', [hidden(summary)]),
    ...result.findings.map(({ body }) => compareText(`the finding ${quoted(body)}`, body, said)),
  ];
}

/** A Skill's rules read more than its tables show, so what it said takes its trace. */
export async function confirmResult(result: Result, rerunner?: Rerunner): Promise<Check[]> {
  if (!result.analysed) return [];
  const subjects = [titleOf(result), ...result.findings.map(({ body }) => `the finding ${quoted(body)}`)];
  const all = (outcome: Check['outcome'], detail: string): Check[] =>
    subjects.map((subject) => ({ subject, outcome, detail }));
  const origin = result.analysed.envelopes[0]?.meta;
  if (!origin?.traceSha256) return all('unchecked', 'it has no table that names its trace');
  const noTrace = all('unchecked', 'only its trace can bear out all that a Skill said');
  try {
    return rerunner ? compare(result, await rerunner.run(result.call, traceKey(origin))) : noTrace;
  } catch (error) {
    return error instanceof MissingTrace ? noTrace : all('unlike_skill', messageOf(error));
  }
}
