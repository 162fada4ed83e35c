// Checks what an archive says against the evidence in it. This takes no trace.
import type { Benchmark } from '../../../../schemas/generated/gates/builds.js';
import type { BudgetCheck, GateRequest } from '../../../../schemas/generated/gates/gates.js';
import type { DataEnvelope } from '../../../../schemas/generated/skills.js';
import { Evidence } from '../../../analysis/evidence/citations.js';
import { median, sum } from '../../../analysis/statistics.js';
import { isMet, valuesOf, verdictOf } from '../../../gates/core/index.js';
import { groupBy } from '../../../platform/collections.js';
import type { KeptRecord } from '../format.js';
import { checkCauses } from './causes.js';
import { checkAgentFinding, checkAnswer } from './claims.js';
import {
  confirmed,
  guarded,
  ofKind,
  quoted,
  refuted,
  resultsIn,
  unchecked,
  type Check,
  type Contents,
  type Result,
} from './contents.js';
import { checkMetric, type GateFacts } from './metric.js';
import { checkBatchAnswer, checkMetrics } from './results.js';
import { checkSummary, type Verdict } from './summary.js';
import type { Side } from './values.js';
import type { Version } from './versions.js';

function sidesOf(
  { rests_on }: KeptRecord,
  contents: Contents,
  results: Result[],
  request?: GateRequest,
): [Side, Side] {
  const support = new Set(rests_on);
  const isOwn = ({ invocation = '' }: KeptRecord): boolean => support.has(invocation);
  const byTrace = groupBy(
    results.filter(({ record }) => isOwn(record)),
    ({ record }) => record.session_id ?? '',
  );
  const side = (name: 'baseline' | 'candidate'): Side => ({
    builds: ofKind(contents, 'tool_result')
      .filter((record) => isOwn(record) && record.label.startsWith(`${name}: `))
      .map(({ body }) => JSON.parse(body) as Benchmark),
    resultsOf: (traceId = '') => byTrace.get(traceId) ?? [],
    isBranch: name === 'baseline' && (!request || 'branch' in request.baseline),
  });
  return [side('baseline'), side('candidate')];
}

function checkBudget(subject: string, check: BudgetCheck, { builds }: Side): Check {
  if (check.isMet !== isMet(check))
    return refuted(subject, `its figures do not make it ${check.isMet ? 'met' : 'broken'}`);
  const reported = builds.filter(({ reportedMetrics }) => reportedMetrics.includes(check.key));
  const values = reported.flatMap(({ iterations }) => valuesOf(iterations, check.key));
  if (values.length === 0) return unchecked(subject, 'its median, since no benchmark reported the values');
  return median(values) === check.median
    ? confirmed(subject)
    : refuted(subject, `its median is ${check.median}, and its values give ${median(values)}`);
}

function checkVerdict(record: KeptRecord, verdict: Verdict, sides: [Side, Side], gate: GateFacts): Check[] {
  const [subject, due] = [`the verdict on ${record.label}`, verdictOf(verdict.metrics, verdict.budgets)];
  return [
    ...(verdict.budgets ?? []).map((check) =>
      checkBudget(`the budget of ${check.label} in ${record.label}`, check, sides[1]),
    ),
    ...verdict.metrics.flatMap(({ label, branchLoss }) =>
      branchLoss ? unchecked(`${label} in ${record.label}`, 'what its branch had lost before') : [],
    ),
    ...verdict.metrics.flatMap((metric) =>
      checkMetric(`${metric.label} in ${record.label}`, metric, sides, gate),
    ),
    verdict.verdict === due && record.status === due
      ? confirmed(subject)
      : refuted(subject, `its metrics make it ${due}`),
  ];
}

function checkAll(contents: Contents, versions: Version[]): Check[] {
  const evidence = new Evidence(
    ofKind(contents, 'evidence').map(({ body }) => JSON.parse(body) as DataEnvelope),
  );
  const results = resultsIn(contents);
  const judged = ofKind(contents, 'verdict').map((record) => ({
    record,
    verdict: JSON.parse(record.body) as Verdict,
  }));
  const verdicts = judged.map(({ verdict }) => verdict);
  const tests = contents.kindsLeftOut.has('verdict')
    ? Infinity
    : sum(verdicts.map(({ metrics }) => metrics.length));
  const input = ofKind(contents, 'configuration').find(({ label }) => label === 'gate');
  const request = input && (JSON.parse(input.body) as GateRequest);
  const ofSkills = new Set(results.flatMap(({ analysed, findings }) => (analysed ? findings : [])));
  const findings = ofKind(contents, 'finding').filter((finding) => !ofSkills.has(finding));
  const labels = new Set(judged.map(({ record }) => record.label));

  function checkConclusion(record: KeptRecord): Check[] {
    if (record.label === 'gate') return [checkSummary(record, verdicts, contents)];
    if (record.label === 'batch') return [checkBatchAnswer(record, results, versions)];
    // A scene's story rests on all its tables.
    return record.rests_on?.includes('tools') && !record.body.includes('[ev_')
      ? [unchecked(`the conclusion ${quoted(record.body)}`, 'it cites no cell')]
      : checkAnswer(record, evidence);
  }

  return [
    ...ofKind(contents, 'conclusion').flatMap((record) =>
      guarded('a conclusion', () => checkConclusion(record)),
    ),
    ...judged.flatMap(({ record, verdict }) =>
      guarded(`the verdict on ${record.label}`, () => {
        const sides = sidesOf(record, contents, results, request);
        const causes = findings.filter(({ label }) => label === record.label);
        return [
          ...checkVerdict(record, verdict, sides, { rules: request?.rules ?? [], tests }),
          ...checkCauses(causes, verdict.metrics, sides),
        ];
      }),
    ),
    ...findings
      .filter(({ label }) => !labels.has(label))
      .map((finding) => checkAgentFinding(finding, evidence, contents)),
    ...results.flatMap((result) => checkMetrics(result, versions)),
  ];
}

export const checkStatements = (contents: Contents, versions: Version[]): Check[] =>
  guarded('a record', () => checkAll(contents, versions));
