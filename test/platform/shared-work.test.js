import { once } from 'node:events';
import { sharedWork } from '../../dist/services/platform/shared-work.js';
import t from '../support/tap.js';

const staying = new AbortController().signal;

/** `works` are those begun, each with its signal and the functions that end it. */
function setUp(lingerMs) {
  const [works, join] = [[], sharedWork(lingerMs)];
  const start = (signal) => new Promise((resolve, reject) => works.push({ signal, resolve, reject }));
  const ask = (signal = staying, key = 'one') => join(key, start, signal);
  function askAndLeave() {
    const caller = new AbortController();
    const asked = ask(caller.signal);
    caller.abort('left');
    return asked.catch((reason) => reason);
  }
  return { works, ask, askAndLeave };
}

t.test('callers share work by its key, and one who leaves stops it for nobody', async (t) => {
  const { works, ask, askAndLeave } = setUp(0);
  const asked = [ask(), ask(), ask(staying, 'other')];
  t.equal(await askAndLeave(), 'left');
  await new Promise((resolve) => setTimeout(resolve, 5));
  works.forEach(({ resolve, signal }, index) => resolve([index, signal.aborted]));
  t.strictSame(await Promise.all(asked), [
    [0, false],
    [0, false],
    [1, false],
  ]);
});

t.test('what ended while nobody waited is handed over once, be it a failure', async (t) => {
  const { works, ask, askAndLeave } = setUp(60_000);
  await askAndLeave();
  works[0].reject(new Error('broken'));
  await new Promise(setImmediate);
  await t.rejects(ask(), /broken/);
  const again = ask();
  works[1].resolve('whole');
  t.equal(await again, 'whole');
});

t.test('work that nobody comes back for is stopped, and forgotten', async (t) => {
  const { works, ask, askAndLeave } = setUp(1);
  const keepAlive = setInterval(() => {}, 1000);
  t.teardown(() => clearInterval(keepAlive));
  await askAndLeave();
  await once(works[0].signal, 'abort');
  void ask();
  t.equal(works.length, 2);
});
