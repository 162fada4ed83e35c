import type { Diagnostic, Spot } from '../../../schemas/generated/skills.js';
import { spotOf } from '../evidence/spot.js';
import type { Allowance } from './allowance.js';
import { SEVERITIES, type Rule, type Step } from './definition.js';
import { describeColumns } from './envelope.js';
import type { Lookup } from './expression.js';
import { isRow, rowsOf, type Row } from './rows.js';
import { withItem } from './scope.js';
import { calculate, holds, readPath, renderWording } from './template.js';

const CONFIDENCE = { high: 0.9, medium: 0.7, low: 0.5 };
const MAX_FINDINGS_PER_RULE = 20;

function severityFor(confidence: number): Diagnostic['severity'] {
  if (confidence >= 0.8) return 'critical';
  return confidence >= 0.6 ? 'warning' : 'info';
}

/** A named field of the rule's row or of its first input, or any path. */
function evidenceFor(rule: Rule, row: Row | undefined, lookup: Lookup): Row | undefined {
  if (!rule.evidence_fields) return undefined;
  const read = (field: string): unknown => {
    const value = readPath(field, withItem(lookup, row ?? {}, true))?.value ?? null;
    return /(^|[._])ts$/.test(field) && typeof value === 'number' ? String(value) : value;
  };
  return Object.fromEntries(rule.evidence_fields.map((field) => [field, read(field)]));
}

function timeLost({ lost_ms }: Rule, lookup: Lookup): number | undefined {
  const ms = lost_ms && calculate(lost_ms, lookup);
  return typeof ms === 'number' && Number.isFinite(ms) && ms >= 0 ? ms : undefined;
}

/** The rule's choice, or else the finding's own row, or else the step's choice. */
function spotFor(rule: Rule, row: Row | undefined, step: Step, lookup: Lookup): Spot | undefined {
  const of = (given: unknown) =>
    isRow(given) ? spotOf(describeColumns({}, [given]), Object.values(given)) : undefined;
  const chosen = ({ spot_from }: Rule | Step) => (spot_from ? of(calculate(spot_from, lookup)) : undefined);
  return chosen(rule) ?? of(row) ?? chosen(step);
}

/** Those that give the time that they cost go by it, longest first. The rest keep their places. */
function byTimeLost<Found extends { lostMs?: number }>(findings: Found[]): Found[] {
  const isTimed = ({ lostMs }: Found): boolean => lostMs !== undefined;
  const timed = findings
    .filter(isTimed)
    .sort((a, b) => Number(b.lostMs) - Number(a.lostMs))
    .values();
  return findings.map((found) => (isTimed(found) && timed.next().value) || found);
}

export const worstFirst = <Found extends Pick<Diagnostic, 'severity' | 'lostMs'>>(all: Found[]): Found[] =>
  SEVERITIES.flatMap((level) => byTimeLost(all.filter(({ severity }) => severity === level)));

/** One diagnostic for every rule that holds; with `for_each`, for every row on which it holds. */
export function applyRules(
  step: Step & { type: 'diagnostic' },
  outer: Lookup,
  evidenceIdOf: (name: string) => string | undefined,
  keep: Allowance['keep'],
): Diagnostic[] {
  const findings = step.rules.flatMap((rule) => {
    const sources = rule.for_each ? [rule.for_each] : (step.inputs ?? []);
    const cases = rule.for_each
      ? rowsOf(outer(rule.for_each)).map((row) => ({ row, lookup: withItem(outer, row) }))
      : [{ row: rowsOf(outer(sources[0] ?? ''))[0], lookup: outer }];
    const confidence =
      typeof rule.confidence === 'number' ? rule.confidence : CONFIDENCE[rule.confidence ?? 'medium'];
    const met = cases
      .filter(({ lookup }) => holds(rule.condition, lookup))
      .map((one) => ({ ...one, lostMs: timeLost(rule, one.lookup) }));
    return byTimeLost(met)
      .slice(0, MAX_FINDINGS_PER_RULE)
      .map(({ row, lookup, lostMs }) =>
        keep({
          id: rule.id,
          severity: holds(rule.minor_if ?? false, lookup)
            ? 'info'
            : (rule.severity ?? severityFor(confidence)),
          message: renderWording(rule.diagnosis, lookup).trim(),
          suggestions: rule.suggestions
            ?.map((suggestion) => renderWording(suggestion, lookup).trim())
            .filter(Boolean),
          confidence,
          lostMs,
          spot: spotFor(rule, rule.for_each ? row : undefined, step, lookup),
          evidence: evidenceFor(rule, row, lookup),
          evidenceRefIds: sources.flatMap((name) => evidenceIdOf(name) ?? []),
        }),
      );
  });
  return findings.map((finding, index) => ({ ...finding, id: finding.id ?? `${step.id}_${index}` }));
}

/** A diagnostic as later steps and tables see it. */
export function toFindingRow(found: Diagnostic): Row {
  const { id, message, confidence, severity, suggestions, evidence, source = 'rule' } = found;
  return { id, diagnosis: message, confidence, severity, suggestions, evidence, source };
}
