// Absolute limits, which a candidate must keep whatever its baseline did.
import type { BenchmarkVerdict, BudgetCheck, GateBudget } from '../../../../schemas/generated/gates/gates.js';
import type { Analyser } from '../../../analysis/analyser.js';
import type { Catalog } from '../../../analysis/skills/catalog.js';
import { median } from '../../../analysis/statistics.js';
import { CodedError } from '../../../platform/errors.js';
import { mapInSlices } from '../../../platform/turns.js';
import type { Match } from '../builds/matching.js';
import { measureBenchmark } from '../builds/measure.js';
import { sectionKeys } from '../metrics/keys.js';
import { infoFor, keyedRules, needsOf, type KeyedRule } from './rules.js';
import { valuesOf } from './samples.js';

export interface KeyedBudget {
  budget: GateBudget;
  rules: KeyedRule[];
}

/** Refuses a budget that could never be checked. One on a section is about its time, not its count. */
export const keyedBudgets = (budgets: GateBudget[], catalog: Catalog): KeyedBudget[] =>
  budgets.map((budget, index) => {
    const { metric, section, params, max = Infinity, min = -Infinity } = budget;
    const refuse = (problem: string) => new CodedError('invalid_request', `Budget ${index + 1} ${problem}.`);
    if ((metric === undefined) === (section === undefined))
      throw refuse('needs exactly one of "metric" and "section"');
    if (budget.max === undefined && budget.min === undefined) throw refuse('needs "max" or "min"');
    if (min > max) throw refuse('has a "min" above its "max"');
    const rules = keyedRules([{ metric, section, params }], catalog);
    return {
      budget,
      rules: rules.filter(({ key }) => section === undefined || key === sectionKeys(section)[0]),
    };
  });

export const isMet = ({ median, max = Infinity, min = -Infinity }: Omit<BudgetCheck, 'isMet'>): boolean =>
  median >= min && median <= max;

const covers = ({ benchmark = '' }: GateBudget, { name, candidate, baseline }: Match): boolean =>
  [name, (candidate ?? baseline)?.fullName].some((own) =>
    own?.toLowerCase().includes(benchmark.toLowerCase()),
  );

/** One file of budgets serves every shard and device, so one for a benchmark that this job lacks is only listed. */
function uncheckedEntry({ metric, section, benchmark }: GateBudget, isElsewhere: boolean): BenchmarkVerdict {
  const entry = { verdict: 'inconclusive' as const, metrics: [], causes: [] };
  if (isElsewhere) {
    const warnings = [`No benchmark's name holds "${benchmark}", so its budget was not checked.`];
    return { ...entry, name: `${benchmark}, which has a budget`, notCompared: true, notRun: true, warnings };
  }
  const warnings = [
    'No benchmark that it covers has this metric. Check its spelling, and that it is recorded.',
  ];
  return { ...entry, name: `the budget for ${metric ?? section}`, warnings };
}

/** Each benchmark's checks, and an entry for each budget that nothing was measured for. */
export async function checkBudgets(
  budgets: KeyedBudget[],
  matches: Match[],
  app: string | undefined,
  analyser: Analyser,
): Promise<{ checks: Map<Match, BudgetCheck[]>; unchecked: BenchmarkVerdict[] }> {
  const checks = new Map<Match, BudgetCheck[]>();
  const unchecked: BenchmarkVerdict[] = [];
  for (const { budget, rules } of budgets) {
    async function isAnswered(match: Match): Promise<boolean> {
      const { candidate, excuse } = match;
      // Another job will check it.
      if (!candidate) return excuse !== undefined;
      const { iterations } = await measureBenchmark(candidate, needsOf(candidate, rules, app), analyser);
      const found = rules.flatMap((keyed): BudgetCheck[] => {
        const values = valuesOf(iterations, keyed.key);
        const { label, unit, vanishesAtZero } = infoFor(keyed);
        if (values.every((value) => vanishesAtZero && value === 0)) return [];
        const check = {
          key: keyed.key,
          label,
          unit,
          median: median(values),
          max: budget.max,
          min: budget.min,
        };
        return [{ ...check, isMet: isMet(check) }];
      });
      if (found.length > 0) checks.set(match, [...(checks.get(match) ?? []), ...found]);
      return found.length > 0;
    }
    const covered = matches.filter((match) => covers(budget, match));
    if ((await mapInSlices(covered, isAnswered)).includes(true)) continue;
    unchecked.push(uncheckedEntry(budget, covered.length === 0 && budget.benchmark !== undefined));
  }
  return { checks, unchecked };
}
