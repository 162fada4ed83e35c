// Checks what the Skills of a batch or gate measured and said.
import type { BatchEntry, BatchInput } from '../../../../schemas/generated/batches.js';
import { batchMetrics } from '../../../analysis/batch-metrics.js';
import type { Catalog } from '../../../analysis/skills/catalog.js';
import { traceKey } from '../../../analysis/skills/envelope.js';
import { toRows } from '../../../analysis/skills/rows.js';
import { aggregate, batchAnswer, pooledAnswer } from '../../../batches/core/index.js';
import { groupBy } from '../../../platform/collections.js';
import { messageOf } from '../../../platform/errors.js';
import { redactSecrets } from '../../../platform/secrets.js';
import type { KeptRecord } from '../format.js';
import { confirmed, quoted, refuted, resultsIn, type Check, type Contents, type Result } from './contents.js';
import type { EvidenceCheck } from './evidence.js';
import { isReleasedQuery } from './released-queries.js';
import { MissingTrace, type Rerunner, type Sayings } from './rerun.js';

const titleOf = ({ record }: Result): string => `${record.label} on ${record.session_id}`;
const hidden = (text: string): string => redactSecrets(text).text;
const isConfirmed = ({ outcome }: Check): boolean => outcome === 'confirmed';
const wordsOf = (text: string): string => text.replaceAll(/-?\d[\d.,]*/g, '#');

/** A metric is a cell in the first row of its step, though the step's table need not show that cell. */
export function checkMetrics(result: Result, catalog: Catalog): Check[] {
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

function batchAnswers(results: Result[], metricsOf: typeof batchMetrics, answer = batchAnswer): string[] {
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

export function checkBatchAnswer({ body }: KeptRecord, results: Result[]): Check {
  const answers = batchAnswers(results, batchMetrics);
  // 0.1.0 named a column after a standard metric whatever its table was of, and pooled clusters.
  const asReleased = () =>
    batchAnswers(results, (analysed) => batchMetrics(analysed, () => true), pooledAnswer);
  const subject = `the conclusion ${quoted(body)}`;
  return answers.includes(body) || asReleased().includes(body)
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

function compare(result: Result, { summary, metrics, diagnostics }: Sayings): Check[] {
  const said = diagnostics.map(({ message, suggestions = [] }) =>
    hidden([message, ...suggestions].join('\n')),
  );
  const problems = (result.analysed?.metrics ?? []).flatMap(({ key, value }) => {
    const actual = metrics.find((metric) => metric.key === key);
    return !actual || actual.value === value ? [] : `${key} is ${value}, and the trace gives ${actual.value}`;
  });
  return [
    problems.length > 0
      ? refuted(titleOf(result), problems.join('; '))
      : compareText(titleOf(result), result.analysed?.summary ?? '', [hidden(summary)]),
    ...result.findings.map(({ body }) => compareText(`the finding ${quoted(body)}`, body, said)),
  ];
}

async function compareWithTrace(result: Result, key: string, rerunner: Rerunner): Promise<Check[]> {
  const checks = compare(result, await rerunner.sayingsOf(result.call, key));
  if (checks.every(isConfirmed)) return checks;
  const unfitted = compare(result, await rerunner.forAnyPhone(result.call, key));
  return unfitted.every(isConfirmed) ? unfitted : checks;
}

const OTHER_VERSION = 'another version of its Skill said it';

/** A released Skill with the same rows as today's must have the same figures, but may have had other words. */
const allowingRewording = (check: Check): Check =>
  check.outcome === 'unlike_skill' ? { ...check, outcome: 'unchecked', detail: OTHER_VERSION } : check;

/** A Skill's rules read more than its tables show, so what it said takes its trace. */
export async function confirmResults(
  contents: Contents,
  evidence: EvidenceCheck[] = [],
  rerunner?: Rerunner,
): Promise<Check[]> {
  const checks: Check[] = [];
  const changed = new Set(
    evidence.flatMap(({ outcome, byRelease, evidenceId }) =>
      outcome === 'by_query_alone' || byRelease ? evidenceId : [],
    ),
  );
  for (const result of resultsIn(contents)) {
    if (!result.analysed) continue;
    const all = (outcome: Check['outcome'], detail: string): Check[] =>
      [titleOf(result), ...result.findings.map(({ body }) => `the finding ${quoted(body)}`)].map(
        (subject) => ({ subject, outcome, detail }),
      );
    if (result.analysed.envelopes.some(({ meta }) => changed.has(meta.evidenceRefId))) {
      checks.push(...all('unchecked', OTHER_VERSION));
      continue;
    }
    const noTrace = all('unchecked', 'only its trace can bear out all that a Skill said');
    const origin = result.analysed.envelopes[0]?.meta;
    const found = origin?.traceSha256
      ? rerunner &&
        (await compareWithTrace(result, traceKey(origin), rerunner).catch((error: unknown) =>
          error instanceof MissingTrace ? noTrace : all('unlike_skill', messageOf(error)),
        ))
      : all('unchecked', 'it has no table that names its trace');
    const isReleased = result.analysed.envelopes.some((table) => isReleasedQuery(table, result.call));
    checks.push(...(found ?? noTrace).map((check) => (isReleased ? allowingRewording(check) : check)));
  }
  return checks;
}
