// Which metrics a gate judges, and which Skills measure them.
import type { Benchmark } from '../../../../schemas/generated/gates/builds.js';
import type { GateRule } from '../../../../schemas/generated/gates/gates.js';
import type { Catalog } from '../../../analysis/skills/catalog.js';
import type { Skill } from '../../../analysis/skills/definition.js';
import { resolveInputs, undeclaredIn } from '../../../analysis/skills/inputs.js';
import { distinct } from '../../../platform/collections.js';
import { CodedError } from '../../../platform/errors.js';
import type { Needs } from '../builds/measure.js';
import {
  FRAME_KEYS,
  FULL_DISPLAY,
  INITIAL_DISPLAY,
  keysNamed,
  reportedNameOf,
  sectionKeys,
} from '../metrics/keys.js';
import { describeMetric, type Declaration, type MetricInfo } from '../metrics/table.js';

const LAUNCH_SKILL = 'startup_analysis';

/** A rule about one metric, with the Skills that declare that. */
export interface KeyedRule {
  key: string;
  rule: GateRule;
  declarers: (Declaration & { skill: Skill })[];
}

export const keysOf = ({ metric = '', section }: GateRule): string[] =>
  section === undefined ? keysNamed(metric) : sectionKeys(section);

const invalid = (message: string): CodedError => new CodedError('invalid_request', message);

export function checkRules(rules: GateRule[] = []): void {
  const wrong = rules.findIndex(({ metric, section }) => (metric === undefined) === (section === undefined));
  if (wrong >= 0) throw invalid(`Rule ${wrong + 1} needs exactly one of "metric" and "section".`);
  const repeated = rules.flatMap(keysOf).find((key, index, keys) => keys.indexOf(key) < index);
  if (repeated) throw invalid(`Two rules are about ${repeated}. Keep one.`);
}

/** Refuses a rule whose Skill could not run with its parameters. */
export function keyedRules(rules: GateRule[], catalog: Catalog): KeyedRule[] {
  return rules.flatMap((rule) =>
    keysOf(rule).map((key) => {
      // Reading every Skill takes a while, so it is left out for the metrics that every build is measured for.
      const isUsual = rule.section !== undefined || (reportedNameOf(key) !== undefined && !rule.params);
      const declarers = (isUsual ? [] : catalog.all()).flatMap((skill) =>
        (skill.metrics ?? []).filter((metric) => metric.key === key).map((metric) => ({ ...metric, skill })),
      );
      const { skill } = declarerFor(declarers, true) ?? {};
      const [unknown] = skill ? undeclaredIn(skill, rule.params ?? {}) : Object.keys(rule.params ?? {});
      if (unknown !== undefined)
        throw invalid(`The rule about ${key} gives "${unknown}", which no Skill of it takes.`);
      if (skill) resolveInputs(skill, { package: '', ...rule.params });
      return { key, rule, declarers };
    }),
  );
}

/** Some keys, such as the main thread's running time, are of the launch if there is one, and else of the whole trace. */
const declarerFor = (declarers: KeyedRule['declarers'], hasLaunch: boolean) =>
  declarers.find(({ skill }) => (skill.name === LAUNCH_SKILL) === hasLaunch) ?? declarers[0];

export function needsOf(benchmark: Benchmark, rules: KeyedRule[], app?: string): Needs {
  const hasLaunch = benchmark.iterations.some(({ metrics }) => Object.hasOwn(metrics, 'startup.total_ms'));
  return {
    package: app,
    keys: rules.map(({ key }) => key),
    sections: distinct(rules.map(({ rule }) => rule.section)),
    declared: rules.flatMap(({ key, rule: { params }, declarers }) => {
      const { skill } = declarerFor(declarers, hasLaunch) ?? {};
      return skill && !benchmark.reportedMetrics.includes(key) ? [{ key, skillId: skill.name, params }] : [];
    }),
  };
}

export function infoFor({ key, rule, declarers }: KeyedRule): MetricInfo {
  const info = describeMetric(key, declarers[0]);
  return { ...info, direction: rule.direction ?? info.direction };
}

export const keysIn = (benchmarks: Benchmark[]): string[] =>
  distinct(benchmarks.flatMap(({ iterations }) => iterations.flatMap(({ metrics }) => Object.keys(metrics))));

/** What the benchmarks reported; or else initial and full display; or else the frame metrics. `known` are the baseline's keys. */
export function defaultRules(benchmarks: Benchmark[], known: string[]): KeyedRule[] {
  const reported = distinct(benchmarks.flatMap(({ reportedMetrics }) => reportedMetrics));
  const present = new Set(known);
  const among = (keys: string[]): string[] => keys.filter((key) => present.has(key));
  const choices = [
    among(reported).filter((key) => describeMetric(key).direction !== 'neutral'),
    among([INITIAL_DISPLAY, FULL_DISPLAY]),
    among(['startup.total_ms']),
    among(FRAME_KEYS),
    among(['scrolling.p50_frame_ms', 'scrolling.p95_frame_ms', 'scrolling.p99_frame_ms']),
  ];
  return (choices.find(({ length }) => length > 0) ?? [])
    .sort((a, b) => Number(b === INITIAL_DISPLAY) - Number(a === INITIAL_DISPLAY))
    .map((key) => ({ key, rule: {}, declarers: [] }));
}
