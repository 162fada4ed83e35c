// What no Skill's result may hold, whatever the trace.
import { canFindFault, isGap } from '../../dist/services/analysis/skills/caveats.js';
import { sourceOf } from './data-sources.js';

/** What a template prints for a value that it did not expect to be missing. */
const BROKEN_TEXT = /\b(undefined|NaN|Infinity|Inf|null)\b|\$\{|\[object /;
const NEGATIVE_TIME = /(?<![\w.])-\d[\d.]* (ms|s)\b/;
const AMOUNT = /[._](pct|rate|ns|ms|s|dur|count|fps|bytes|mb|mhz|mw|mj)$/i;
const SHARE = /_pct$|jank_rate$/;
/** Differences, and times from a point of reference. */
const MAY_BE_NEGATIVE = /overrun|offset|growth|dmabuf.*retained/;
/** A process can keep several CPUs busy. */
const MAY_PASS_100 = /one_cpu_pct/;
const ROUNDING = 1e-6;

function brokenTexts({ summary, diagnostics }) {
  const texts = [
    summary,
    ...diagnostics.flatMap(({ message, suggestions = [] }) => [message, ...suggestions]),
  ];
  const passes100 = (text) => [...text.matchAll(/([\d.]+)%/g)].some(([, share]) => share > 100);
  return texts
    .filter((text) => !text || BROKEN_TEXT.test(text) || NEGATIVE_TIME.test(text) || passes100(text))
    .map((text) => `broken text: "${text}"`);
}

/** Every cell under the name of its column, in nested tables too. */
const cellsOf = (sections = {}) =>
  Object.entries(sections).flatMap(([step, { data, expandableData = [] }]) => [
    ...data.flatMap((row) => Object.entries(row).map(([column, value]) => [`${step}.${column}`, value])),
    ...expandableData.flatMap(({ result }) => cellsOf(result.sections)),
  ]);

function impossibleFigures({ metrics, sections }) {
  const isImpossible = ([name, value, unit]) =>
    (value < 0 &&
      (AMOUNT.test(name) || AMOUNT.test(`_${unit}`) || unit === '%') &&
      !MAY_BE_NEGATIVE.test(name)) ||
    (value > 100 + ROUNDING && (SHARE.test(name) || unit === '%') && !MAY_PASS_100.test(name));
  return [...metrics.map(({ key, value, unit }) => [key, value, unit]), ...cellsOf(sections)]
    .filter(isImpossible)
    .map(([name, value]) => `${name} cannot be ${value}`);
}

function faultyNotices({ summary, diagnostics, metrics }) {
  const notices = diagnostics.filter(({ evidence }) => evidence?.not_measured);
  const hasNoValue = metrics.length > 0 && metrics.every(({ value }) => value === null);
  return [
    ...(hasNoValue && notices.length === 0 && /Record /.test(summary) ? ['no notice of missing data'] : []),
    ...(notices.length > 1 ? ['several notices of missing data'] : []),
    ...notices
      .filter(({ severity, message }) => severity !== 'warning' || !summary.includes(message))
      .map(({ id }) => `the notice ${id} is no warning, or the summary does not give it`),
  ];
}

function claimsWithoutData(skill, { metrics, diagnostics, subject }, has) {
  const lacks = (name) => !has(sourceOf(name), subject.package);
  const names = metrics.length > 0 ? metrics.map(({ key }) => key) : [skill.name];
  const isAllClear =
    canFindFault(skill) && diagnostics.every((found) => found.severity === 'info' && !isGap(found));
  return [
    ...metrics
      .filter(({ key, value }) => value === 0 && lacks(key))
      .map(({ key }) => `${key} is 0, and the trace has no ${sourceOf(key)}`),
    ...(isAllClear && names.every(lacks) ? [`an all-clear, and the trace has no ${sourceOf(names[0])}`] : []),
  ];
}

/** `has` says whether the trace has a source, as `sourcesIn` gives it. */
export function faultsOf(skill, result, has) {
  if (!result.success)
    return result.diagnostics.filter(({ id }) => id.startsWith('step_failed_')).map(({ message }) => message);
  return [
    brokenTexts(result),
    impossibleFigures(result),
    faultyNotices(result),
    claimsWithoutData(skill, result, has),
  ].flat();
}
