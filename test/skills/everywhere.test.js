// Every built-in Skill on every real trace, on the engine alone.
import { join } from 'node:path';
import { requiredInputs } from '../../dist/services/analysis/skills/intent.js';
import { sharedEngine, UNREADABLE } from '../support/engine.js';
import { listData, readData, realData } from '../support/real-data.js';
import t from '../support/tap.js';

const INPUTS = { section: 'Choreographer#doFrame%' };
/** What a template prints for a value that it did not expect to be missing. */
const BROKEN_TEXT = /\b(undefined|NaN|Infinity|null)\b|\$\{|\[object /;

const inFolder = (folder) => listData(folder).map((name) => join(folder, name));
const traceFiles = () => [
  ...['traces', 'perfetto-tests', 'cases'].flatMap(inFolder),
  ...inFolder('macrobenchmark').filter((name) => /_iter\d+/.test(name)),
];

function faultsOf({ success, summary, diagnostics, metrics }) {
  if (!success)
    return diagnostics.filter(({ id }) => id.startsWith('step_failed_')).map(({ message }) => message);
  const notices = diagnostics.filter(({ evidence }) => evidence?.not_measured);
  const texts = [
    summary,
    ...diagnostics.flatMap(({ message, suggestions = [] }) => [message, ...suggestions]),
  ];
  const hasNoValue = metrics.length > 0 && metrics.every(({ value }) => value === null);
  return [
    ...texts.filter((text) => !text || BROKEN_TEXT.test(text)).map((text) => `broken text: "${text}"`),
    ...(hasNoValue && notices.length === 0 && /Record /.test(summary) ? ['no notice of missing data'] : []),
    ...(notices.length > 1 ? ['several notices of missing data'] : []),
    ...notices
      .filter(({ severity, message }) => severity !== 'warning' || !summary.includes(message))
      .map(({ id }) => `the notice ${id} is no warning, or the summary does not give it`),
  ];
}

t.test('every Skill runs on every trace, and says when it cannot answer', realData, async (t) => {
  const engine = await sharedEngine();
  const skills = engine.catalog.all().filter(({ steps }) => steps.length > 0);

  for (const file of traceFiles()) {
    const loading = engine.load(readData(file));
    if (UNREADABLE.test(file)) {
      await t.rejects(loading, { code: 'unreadable_trace' }, file);
      continue;
    }
    const id = await loading;
    const faults = [];
    for (const skill of skills) {
      const params = Object.fromEntries(requiredInputs(skill).map((name) => [name, INPUTS[name]]));
      const result = await engine.run(skill.name, id, params);
      faults.push(...faultsOf(result).map((fault) => `${result.skillId}: ${fault}`));
    }
    t.strictSame(faults, [], file);
  }
});
