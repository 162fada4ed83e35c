// Asks the agent every case through the HTTP API, and scores its answers. docs/topics/agent-evaluation.md has the method.
import { parseArgs } from 'node:util';
import { ai } from '../dist/services/platform/settings/ai.js';
import { ask } from '../test/support/agent.js';
import { clientFor } from '../test/support/client.js';
import { realData } from '../test/support/real-data.js';
import { spawnServer } from '../test/support/server.js';
import { emptyStores } from '../test/support/stores.js';
import { CASES } from './cases.js';
import { score } from './score.js';

const PASS_MARK = 0.85;
/** Like the upload's path it names no workspace, so both are in that of the key. */
const AGENT = '/api/agent/v1';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    'built-in': { type: 'boolean' },
    server: { type: 'string' },
    provider: { type: 'string' },
    answers: { type: 'boolean' },
    help: { type: 'boolean' },
  },
});
if (options.help) {
  console.log('npm run eval -- [--built-in | --server URL [--provider ID]] [--answers] [PATTERN...]');
  process.exit(0);
}
const chosen = Object.entries(CASES).filter(([id]) => new RegExp(positionals.join('|')).test(id));
const refusal =
  (realData.skip && `The evaluation ${realData.skip}.`) ||
  (chosen.length === 0 && 'No case has such a name.') ||
  (options.server && options['built-in'] && '--built-in starts a server of its own. Leave out --server.');
if (refusal) {
  console.error(refusal);
  process.exit(2);
}

async function connect() {
  if (options.server) {
    const key = process.env.SMARTPERFETTO_API_KEY;
    return { client: clientFor(options.server.replace(/\/$/, ''), key ? { 'x-api-key': key } : {}) };
  }
  const stores = await emptyStores();
  const model = options['built-in'] ? [] : Object.keys(ai.settings).map((name) => [name, process.env[name]]);
  const client = await spawnServer({ ...stores.settings, ...Object.fromEntries(model) });
  return { client, close: () => client.stop().then(stores.remove) };
}

const { client, close } = await connect();
const uploads = new Map();
const analysts = new Set();

async function idOf(trace) {
  if (!uploads.has(trace)) uploads.set(trace, (await client.upload(trace(), 'evaluation.pftrace')).id);
  return uploads.get(trace);
}

async function evaluate(id, known) {
  const { result, events } = await ask(
    client,
    {
      query: known.question,
      traceId: await idOf(known.trace),
      referenceTraceId: known.reference && (await idOf(known.reference)),
      providerId: options.provider,
      options: { outputLanguage: /\p{Script=Han}/u.test(known.question) ? 'zh-CN' : 'en' },
    },
    AGENT,
  );
  const { missed, invented } = result
    ? score(known, result)
    : { missed: [`gave no answer: ${JSON.stringify(events.at(-2)?.data)}`], invented: [] };
  const hasPassed = missed.length + invented.length === 0;
  if (result) analysts.add(result.analysisReceipt.model ?? 'the built-in analyst');

  console.log(`${hasPassed ? 'pass' : 'FAIL'}  ${id}: ${known.question}`);
  for (const problem of [...missed, ...invented.map((text) => `invented: ${text}`)])
    console.log(`        ${problem}`);
  if (options.answers && result) console.log(`\n${result.conclusion.replaceAll(/ ?\[ev_[^\]]*]/g, '')}\n`);
  return { hasPassed, inventions: invented.length };
}

try {
  const outcomes = [];
  for (const [id, known] of chosen) outcomes.push(await evaluate(id, known));
  const passed = outcomes.filter(({ hasPassed }) => hasPassed).length;
  const inventions = outcomes.reduce((sum, outcome) => sum + outcome.inventions, 0);
  const share = passed / outcomes.length;
  console.log(
    `\n${passed} of ${outcomes.length} passed (${(100 * share).toFixed(1)}%), with ${inventions} invented findings.` +
      ` Answered by ${[...analysts].join(', ') || 'nothing'}.`,
  );
  if (share < PASS_MARK || inventions > 0) process.exitCode = 1;
} catch (error) {
  console.error(`The evaluation stopped: ${error.message}`);
  process.exitCode = 2;
} finally {
  for (const id of uploads.values()) await client.delete(`/api/traces/${id}`);
  await close?.();
}
