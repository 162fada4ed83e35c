// The evaluation's scorer must fail what is wrong, and its runner must reach whatever answers.
import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { readSet } from '../../eval/question-sets.js';
import { score } from '../../eval/score.js';
import { cite } from '../support/agent.js';
import { callTool, NO_MODEL, startMockModel } from '../support/model.js';
import { perfettoTests, realData } from '../support/real-data.js';
import t from '../support/tap.js';

const RUN = fileURLToPath(new URL('../../eval/run.js', import.meta.url));

const answerOf = (conclusion, { unsupportedClaimCount = 0, findings = [] } = {}) => ({
  conclusion,
  findings,
  claimVerificationResult: { unsupportedClaimCount },
  conclusionContract: { uncertainties: [] },
});

const evaluate = (args, settings) =>
  new Promise((resolve) =>
    execFile(
      process.execPath,
      ['--wasm-tiering-budget=1000000000', '--no-opt', '--single-threaded-gc', RUN, ...args],
      { env: { ...process.env, NODE_OPTIONS: '', ...settings } },
      (error, stdout) => resolve({ code: error?.code ?? 0, stdout }),
    ),
  );

t.test('the scorer counts what an answer misses and invents', async (t) => {
  const timed = { figures: [[154.629883, 'ms', /first frame/]] };
  const onDisk = { blames: 'disk', names: [/Settings\.load/], absent: ['heat'] };
  const fine = { opens: ['fine'] };
  const problem = { findings: [{ severity: 'warning', description: 'Inflation is slow.' }] };
  for (const [known, text, missed, invented, rest] of [
    [timed, 'The first frame took 155 ms.', 0, 0],
    [timed, 'The first frame took 0.155 s.', 0, 0],
    [timed, 'The first frame took 154.0 ms.', 1, 0],
    [timed, 'The first frame took 0.2 s.', 1, 0],
    [timed, 'The first frame took 155 s.', 1, 0],
    [timed, 'Inflation took 155 ms.', 1, 0],
    [timed, 'The first frame took 155 ms.', 1, 0, { unsupportedClaimCount: 1 }],
    [onDisk, 'The ANR came from the disk, in Settings.load. There was no throttling.', 0, 0],
    [onDisk, 'A lock held it up, and then the disk.', 2, 0],
    [onDisk, 'The disk, in Settings.load. The phone was throttled too.', 0, 1],
    [fine, 'Nothing is wrong.', 0, 0],
    [fine, 'Nothing is wrong.', 0, 1, problem],
    [fine, 'It is slow because of inflation.', 1, 1],
    [fine, 'This trace cannot answer that, having no frames.', 1, 0],
    [{ opens: ['unknown'] }, 'All is fine.', 1, 0],
  ]) {
    const result = score(known, answerOf(text, rest));
    t.strictSame([result.missed.length, result.invented.length], [missed, invented], text);
  }
});

t.test('the built-in analyst reaches the pass mark, and invents nothing', perfettoTests, async (t) => {
  const { code, stdout } = await evaluate(['--built-in'], NO_MODEL);
  t.match(stdout, /with 0 invented findings\. Answered by the built-in analyst/);
  t.equal(code, 0);
});

t.test("the environment's model is scored", realData, async (t) => {
  const model = await startMockModel(t);
  model.script(({ toolResults: [result] }) =>
    result
      ? `The first frame of this warm start took 154.6 ms ${cite(result, 'ttid_ms')}.`
      : callTool('invoke_skill', { skillId: 'startup_analysis' }),
  );
  const { code, stdout } = await evaluate(['^warm-start'], model.settings());
  t.match(
    stdout,
    /^pass {2}warm-start-time[^]*FAIL {2}warm-start-fully-drawn[^]*1 of 2 passed.*claude-sonnet/,
  );
  t.equal(code, 1);
});

t.test('a set is scored, with each follow-up in the session of its question', realData, async (t) => {
  const questions = readSet('working');
  const [id, followUp] = Object.entries(questions).find(([, { follows }]) => follows);
  const model = await startMockModel(t);
  const prompts = [];
  model.script((request) => {
    prompts.push(JSON.stringify(request));
    return request.toolResults.length > 0
      ? 'I cannot answer that.'
      : callTool('execute_sql', { sql: 'SELECT name FROM thread' });
  });
  const { code, stdout } = await evaluate(['--set', 'working', `^${id}$`], model.settings());
  t.match(stdout, /Of 2: 0 right \(0\.0%\), 2 declined \(100\.0%\), 0 misleading \(0\.0%\)/);
  for (const { question } of [questions[followUp.follows], followUp]) t.ok(prompts.at(-1).includes(question));
  t.equal(code, 1);
});
