import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { cite } from '../support/agent.js';
import { runCommand, spawnCommand } from '../support/command.js';
import { callTool, failWith, startMockModel } from '../support/model.js';
import { noisyLaunch } from '../support/planted.js';
import { launchTrace, sampleTrace } from '../support/scenes.js';
import t from '../support/tap.js';

const CONTROL = /(?!\n)\p{Cc}/u;
const model = await startMockModel(t);
const folder = t.testdir({
  shop: sampleTrace(),
  quick: launchTrace(),
  before: noisyLaunch(1),
  after: noisyLaunch(1, { io: 900 }),
  hostile: launchTrace({}, ({ app }) => app.main.slice('load\x1b]0;owned\x07\x9b2J', 21, 38)),
});

const ask = (args, env, run = runCommand) => run(['ask', ...args], { cwd: folder, env });

t.test('the built-in analyst answers, with progress apart and citations as notes', async (t) => {
  const { status, stdout, stderr } = await ask(
    [join(folder, 'shop'), 'why', 'is', 'startup', 'slow?'],
    {},
    spawnCommand,
  );
  t.equal(status, 0);
  t.match(stderr, /built-in analyst\n {2}invoke_skill startup_analysis\n[^]*Unsupported: 0/);
  const [, note] = /412\.0 ms to initial display[^[]*\[(\d+): Launches: time to initial display]/.exec(
    stdout,
  );
  t.match(stdout, new RegExp(`\nEvidence\n[^]*\\[${note}] ttid_ms = 412 in `));
  t.match(stdout, 'Settings.load');
  t.notMatch(stdout, /ev_|\\|##/);
});

t.test('a reference trace, another language and JSON', async (t) => {
  const { stdout } = await ask(['after', '启动变慢了吗', '-r', 'before', '-l', 'zh-CN', '--quick', '--json']);
  const result = JSON.parse(stdout);
  t.hasStrict(result, {
    success: true,
    model: null,
    rounds: 1,
    claimVerificationResult: { status: 'passed' },
  });
  t.match(result.conclusion, /^比参考 trace 更差[^]*\+900 ms/);
});

t.test("the environment's model answers, and its wrong number is marked", async (t) => {
  model.script(({ toolResults: [result] }) =>
    result
      ? `Initial display after **130 ms** ${cite(result, 'ttid_ms')}, and done after 999 ms ${cite(result, 'dur_ms')}.\x1b[J`
      : callTool('invoke_skill', { skillId: 'startup_analysis' }),
  );
  const { status, stdout, stderr } = await ask(['quick', 'How long is the launch?'], model.settings());
  t.equal(status, 0);
  t.match(
    stdout,
    /^Initial display after 130 ms \[1: .*], and done after 999 ms \[unsupported] \[2: Launches: duration][^]*\[2] dur_ms = 150 /,
  );
  t.match(stderr, 'Unsupported: 1');
  t.notMatch(stdout + stderr, CONTROL);

  model.script(() => failWith(401));
  t.match(await ask(['quick', 'How long is the launch?'], model.settings()), {
    status: 1,
    stdout: /stopped early/,
  });
  model.script(() => 'Never asked.');
  t.match(
    (await ask(['quick', 'How long is the launch?', '--no-model'], model.settings())).stdout,
    '130.0 ms',
  );
  t.equal(model.requests.length, 0);
});

t.test('control characters in a trace reach no terminal', async (t) => {
  for (const flags of [[], ['--json']]) {
    const { stdout, stderr } = await ask(['hostile', 'Where does the launch spend its time?', ...flags]);
    t.match(stdout, 'owned');
    t.notMatch(stdout + stderr, CONTROL);
  }
});

t.test('what cannot be asked is refused with its reason', async (t) => {
  t.match(await ask(['absent', 'Why?']), { status: 1, stderr: /trace_not_found/ });
  t.match(await ask(['quick', ' ']), { status: 1, stderr: /QUERY_REQUIRED/ });
  t.match(await ask(['quick', 'Why?'], { SMARTPERFETTO_AI_ENABLED: 'false' }), {
    status: 1,
    stderr: /AI_DISABLED/,
  });
});

t.test("the model is called through the company's proxy", async (t) => {
  const asked = [];
  const proxy = createServer((incoming, reply) => {
    const { url, method, headers } = incoming;
    asked.push(url);
    const onward = request(model.url + new URL(url).pathname, { method, headers }, (answer) =>
      answer.pipe(reply.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(onward);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  t.teardown(() => proxy.close());
  model.script(() => 'Nothing stands out.');
  const env = {
    ...model.settings(),
    ANTHROPIC_BASE_URL: 'http://model.test',
    HTTP_PROXY: `127.0.0.1:${proxy.address().port}`,
  };
  t.match(await ask(['quick', 'Anything?'], env, spawnCommand), { status: 0, stdout: /Nothing stands out/ });
  t.equal(asked[0], 'http://model.test/v1/messages');
});
