// Narrow questions, which the built-in analyst answers with one measurement.
import { healthy, planted } from '../../eval/traces.js';
import { AGENT, ask, dataOf, follow } from '../support/agent.js';
import { verdictsOn } from '../support/cited-tables.js';
import { APP, coldStart, launchTrace, timedFrame } from '../support/scenes.js';
import { localServer } from '../support/shared-servers.js';
import { SystemTrace } from '../support/system-events.js';
import t from '../support/tap.js';
import { succeed } from '../support/teams.js';

const server = await localServer();

function built() {
  const trace = new SystemTrace(3000);
  const app = trace.process(APP);
  coldStart(trace, app);
  app.main.slice('performStart:com.example.shop.Home', 600, 7);
  app.main.slice("Cart's load", 700, 30).slice("Cart's load", 705, 10).slice("Cart's load", 800, 5);
  app.main.counter('Queue depth', 1000, 2).counter('Queue depth', 1500, 10).counter('Queue depth', 2000, 0);
  [5, 40, 5, 60].forEach((ui, at) => timedFrame(app, { id: 9001 + at, start: 1000 + 200 * at, ui, draw: 3 }));
  for (const [cpu, mhz] of [1000, 1000, 2000].entries()) trace.cpuFrequency(cpu, 0, mhz);
  const [decoder, sync] = [app.thread('decoder'), app.thread('uploader')];
  trace.takeTurns(1, 2000, [
    [decoder, 100],
    [sync, 150],
  ]);
  trace.takeTurns(2, 2300, [[decoder, 300]]);
  return trace.build();
}

const compiling = (more = () => undefined) =>
  launchTrace({}, ({ app }) => {
    app.thread('Jit thread pool').slice('JIT compiling void com.example.shop.Cart.load()', 100, 5);
    app.main.slice('VerifyClass com.example.shop.Cart', 30, 2);
    more(app);
  });

/** Asks each question in one session, and gives the last answer. */
async function session(t, trace, ...questions) {
  const { id: traceId } = await server.upload(trace());
  const outputLanguage = /\p{sc=Han}/u.test(questions[0]) ? 'zh-CN' : 'en';
  let run = await ask(server, { traceId, query: questions[0], options: { outputLanguage } });
  for (const query of questions.slice(1))
    run = await follow(
      server,
      await succeed(server.post(`${AGENT}/sessions/${run.sessionId}/runs`, { query })),
    );
  t.equal(run.result.claimVerificationResult.unsupportedClaimCount, 0);
  return { ...run.result, events: run.events, text: run.result.conclusion.replaceAll(/ ?\[ev_[^\]]*]/g, '') };
}

t.test('the first sentence gives what was asked for, and the last the reading', async (t) => {
  const leads = [
    [['how long is onStart'], /"performStart:com.example.shop.Home".* took 7 ms/],
    [['total time in "carts load"'], /took 35 ms in all/],
    [['how many frames over 32ms after 1s'], /^There are 2 frames over 32 ms/],
    [['when did frame 9002 start'], /begins 1\.2 s into the trace/],
    [['average queue depth between 1s and 2s'], /"Queue depth".* is 6\./],
    [['decoder 主要跑在大核还是小核'], /是大核，300 ms，占其 CPU 时间的 75%/],
    [['cpu time of decoder thread from 2.05s to 2.4s'], /is 150 ms/],
    [['busiest thread in the last second', 'and the second one?'], /is "uploader".* 150 ms/],
    [['which thread other than decoder ran most on little cores'], /is "uploader"/],
    [['longest "carts load"', 'when was that'], /begins 700 ms into the trace/],
  ];
  for (const [questions, lead] of leads) {
    const paragraphs = (await session(t, built, ...questions)).text.split('\n\n');
    t.match(paragraphs[0], lead, questions.at(-1));
    t.match(paragraphs.at(-1), /^(I read this as|理解为)/);
  }
});

t.test('its tables are labelled evidence, and a row has its place', async (t) => {
  const { resultContract, uiActionProposals, confidence, events } = await session(
    t,
    built,
    'longest "carts load"',
  );
  t.equal(confidence, 1);
  t.equal(dataOf(events, 'agent_task_dispatched')[0].toolName, 'measure');
  for (const { meta, display } of resultContract.dataEnvelopes) {
    t.match(meta.source, /^measure:/);
    t.ok(display.columns.every(({ label }) => label));
  }
  const { startNs, endNs } = uiActionProposals.find(({ kind }) => kind === 'navigate_range').payload;
  t.equal(endNs - startNs, 30e6);
});

t.test('what the trace lacks, or the analyst passed over, is said and lowers the confidence', async (t) => {
  const lacking = [
    ['how many errors in logcat', /^This trace cannot answer that: it has no logcat data/],
    ['cpu time of the encryptor thread', /no thread is named "encryptor"[^]*The nearest are .*"decoder"/],
    ['how long was frame 777777', /^This trace cannot answer/],
  ];
  for (const [question, text] of lacking)
    t.match(await session(t, built, question), { text, confidence: /^0$/ });
  const unsure = await session(t, built, 'longest frame, roughly speaking');
  t.match(unsure.text, /not sure of that, as I passed over "speaking"/);
  t.ok(unsure.confidence < 1);
  t.match((await session(t, built, 'how many frames failed')).text, /^I cannot answer the part "failed"/);
});

t.test('a fact that the nearest analysis does not give is declined in the first sentence', async (t) => {
  for (const [question, text] of [
    [
      'how much time goes to class loading',
      /^This trace cannot answer that: it has no data on class loading/,
    ],
    ['which dex file took longest to open', /^This trace cannot answer that: no slice is named "dex/],
    ['类加载花了多久', /^这份 trace 无法回答该问题：其中没有类加载数据/],
    ['how many purple frames', /^I cannot answer the part "purple"/],
  ]) {
    const answer = await session(t, compiling, question);
    t.match(answer.text, text);
    t.ok(answer.confidence < 1);
  }
  const loading = () => compiling((app) => app.main.slice('Lcom/example/shop/Cart;', 34, 3));
  t.match(
    (await session(t, loading, 'how much time goes to class loading')).text,
    /^The class-loading slice [^\n]* took 3 ms/,
  );
  t.match(await session(t, compiling, 'how long was the launch'), {
    text: /^com.example.shop: cold/,
    confidence: /^1$/,
  });
});

t.test('no all-clear opens an answer whose data is absent', async (t) => {
  for (const question of ['Is it thermal, or a leak?', 'Is the baseline profile missing?'])
    t.match((await session(t, healthy.device, question)).text, /^This trace cannot answer/, question);
});

t.test('a vague symptom ranks the scenes by time lost', async (t) => {
  const { text } = await session(t, planted.shop, 'the app feels sluggish');
  t.match(
    text,
    /^Most time in "com.example.shop" was lost in the cold start[^.]* 430 ms\. [^.]*"bindApplication", at 190 ms/,
  );
});

t.test('a Chinese answer has no English sentence', async (t) => {
  for (const question of ['启动为什么慢？', '有没有内存泄漏？', '最慢的帧是哪一帧']) {
    const { text } = await session(t, planted.shop, question);
    t.notMatch(text.replaceAll(/"[^"]*"|`[^`]*`/g, ''), /[a-z]+ [a-z]+ [a-z]+/, question);
  }
});

t.test("a model's sentence about a measurement is verified only with its filters", async (t) => {
  const { id: traceId } = await server.upload(built());
  const verdicts = async (query, ...sentences) => {
    const { result } = await ask(server, { traceId, query });
    const tables = result.resultContract.dataEnvelopes.filter(({ meta }) => meta.skillId === 'measure');
    const idOf = (column) => tables.find(({ data }) => data.columns.includes(column)).meta.evidenceRefId;
    return sentences.map((text) =>
      verdictsOn(
        text.replaceAll(/\[(\w+)]/g, (_all, column) => `[${idOf(column)}:0:${column}]`),
        ...tables,
      ),
    );
  };
  t.strictSame(
    await verdicts(
      'total time in "carts load" on the main thread',
      "Cart's load took 35 ms [total] on the main thread.",
      "Cart's load took 35 ms [total].",
    ),
    ['verified', 'wording_unchecked'],
  );
  t.strictSame(await verdicts('longest frame between 1s and 1.3s', 'The longest frame took 43 ms [value].'), [
    'wording_unchecked',
  ]);
  t.strictSame(await verdicts('how many frames over 500 ms', 'Asked for frames over 500 ms [asked_over].'), [
    'wording_unchecked',
  ]);
  t.strictSame(await verdicts('how long is Zzqq.wwvv', 'Zzqq.wwvv [name].'), ['inference']);
});
