// Asks the agent every case, or a set's questions, through the HTTP API, and scores its answers.
// docs/topics/agent-evaluation.md has the method.
import { parseArgs } from 'node:util';
import { ai } from '../dist/services/platform/settings/ai.js';
import { ask, follow } from '../test/support/agent.js';
import { clientFor } from '../test/support/client.js';
import { realData } from '../test/support/real-data.js';
import { spawnServer } from '../test/support/server.js';
import { emptyStores } from '../test/support/stores.js';
import { succeed } from '../test/support/teams.js';
import { CASES } from './cases.js';
import { readSet, SET_NAMES, setMarking } from './question-sets.js';
import { caseMarking } from './score.js';

/** Like the upload's path it names no workspace, so both are in that of the key. */
const AGENT = '/api/agent/v1';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    'built-in': { type: 'boolean' },
    server: { type: 'string' },
    provider: { type: 'string' },
    set: { type: 'string' },
    answers: { type: 'boolean' },
    help: { type: 'boolean' },
  },
});
if (options.help) {
  console.log(
    'npm run eval -- [--built-in | --server URL [--provider ID]] [--set NAME] [--answers] [PATTERN...]',
  );
  process.exit(0);
}
const isSet = SET_NAMES.includes(options.set);
const [cases, marking] = isSet ? [readSet(options.set), setMarking] : [CASES, caseMarking];
const matching = Object.keys(cases).filter((id) => new RegExp(positionals.join('|')).test(id));
// A follow-up means nothing without the question before it.
const chosen = Object.entries(cases).filter(([id]) =>
  matching.some((match) => match === id || cases[match].follows === id),
);
const refusal =
  (realData.skip && `The evaluation ${realData.skip}.`) ||
  (options.set !== undefined && !isSet && `No set has that name. The sets are: ${SET_NAMES.join(', ')}.`) ||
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
const sessions = new Map();
const analysts = new Set();

async function idOf(trace) {
  if (!uploads.has(trace)) uploads.set(trace, (await client.upload(trace(), 'evaluation.pftrace')).id);
  return uploads.get(trace);
}

async function put(known) {
  if (known.follows) {
    const runs = `${AGENT}/sessions/${sessions.get(known.follows)}/runs`;
    return follow(client, await succeed(client.post(runs, { query: known.question })), AGENT);
  }
  const request = {
    query: known.question,
    traceId: await idOf(known.trace),
    referenceTraceId: known.reference && (await idOf(known.reference)),
    providerId: options.provider,
    options: { outputLanguage: /\p{Script=Han}/u.test(known.question) ? 'zh-CN' : 'en' },
  };
  return ask(client, request, AGENT);
}

async function evaluate(id, known) {
  const { sessionId, result, events } = await put(known);
  sessions.set(id, sessionId);
  if (result) analysts.add(result.analysisReceipt.model ?? 'the built-in analyst');

  const mark = marking.mark(known, result);
  console.log(`${mark.label}  ${id}: ${known.question}`);
  for (const remark of mark.remarks) console.log(`        ${remark}`);
  if (!result) console.log(`        ended with ${JSON.stringify(events.at(-2)?.data)}`);
  if (options.answers && result) console.log(`\n${result.conclusion.replaceAll(/ ?\[ev_[^\]]*]/g, '')}\n`);
  return mark;
}

try {
  const marks = [];
  for (const [id, known] of chosen) marks.push(await evaluate(id, known));
  const { summary, hasPassed } = marking.sumUp(marks);
  console.log(`\n${summary} Answered by ${[...analysts].join(', ') || 'nothing'}.`);
  if (!hasPassed) process.exitCode = 1;
} catch (error) {
  console.error(`The evaluation stopped: ${error.message}`);
  process.exitCode = 2;
} finally {
  for (const id of uploads.values()) await client.delete(`/api/traces/${id}`);
  await close?.();
}
