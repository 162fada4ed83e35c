// Questions whose words, each taken alone, would lead the built-in analyst to another subject.
import { askingOn } from '../support/analyst.js';
import { logcat, syncClocks } from '../support/blocking-scenes.js';
import { sharedEngine } from '../support/engine.js';
import { deviceMemory, heapDump, leakingApp, processMemory } from '../support/memory-scenes.js';
import { APP, coldStart, timedFrame } from '../support/scenes.js';
import { SystemTrace, times } from '../support/system-events.js';
import t from '../support/tap.js';
import { tokensOf } from '../../dist/services/agent/core/narrow/tokens.js';

function built() {
  const trace = new SystemTrace(3000);
  const [app, home, audio] = [APP, 'com.example.homelauncher', 'audioserver'].map((name) =>
    trace.process(name),
  );
  syncClocks(trace);
  coldStart(trace, app);
  app.main.slice('animation', 25, 2).slice('Sync', 700, 4);
  timedFrame(app, { id: 9001, start: 1000, ui: 5, draw: 3 });
  home.main.slice('performStop:com.example.homelauncher.Home', 300, 7);
  home.thread('launcher-loader').slice('loadWorkspace', 310, 9);
  app.thread('photo-loader').slice('decodeImage', 320, 9);
  times(3, (at) => app.main.binderCall(audio.thread(`binder:${at}`), 400 + 10 * at, 1));
  times(2, (at) => app.main.binderCall(trace.system.thread('binder:9'), 450 + 30 * at, 20));
  trace.takeTurns(1, 2000, [
    [audio.thread('mixer'), 300],
    [audio.thread('writer'), 100],
  ]);
  processMemory(app, 100, { anon: 80 });
  deviceMemory(trace, 100, { stalledMs: 0, available: 900 });
  // One tag writes the most lines, and another the message that repeats.
  times(3, (at) => logcat(trace, 100 + at, 'Chatty', `line ${'abc'[at]}`));
  times(2, (at) => logcat(trace, 200 + at, 'Looper', 'Slow dispatch took long'));
  // The byte arrays are the largest class, and the int array the largest object.
  const sized = (type, kib) => ({ type, size: kib * 1024, root: true });
  heapDump(app, 2500, {
    a: sized('byte[]', 30),
    b: sized('byte[]', 20),
    c: sized('int[]', 40),
    d: sized('com.example.ByteArray', 1),
  });
  return trace.build();
}

const expect = await askingOn(built());

t.test('where the caller is given, the process that is asked for is the other side', async (t) => {
  const question = 'which process does our main thread wait on the most over binder';
  await expect(t, 1, [
    [question, /^The server [^\n]* is "system_server", with 40 ms/],
    ['the main thread sends the most binder calls to which process', /^The server [^\n]* is "audioserver"/],
    ['主线程等哪个进程的 binder 最多', /^[^\n]*服务端是 "system_server"/],
    [[question, 'and how many calls went to it?'], /^[^\n]*"system_server"[^\n]* 2 binder calls/],
    ['which process makes the most binder calls', /^The process [^\n]* is "com.example.shop"/],
    ['which process makes the most binder calls to audioserver', /^The process [^\n]* is "com.example.shop"/],
  ]);
});

t.test('threads that are taken together are summed, and not ranked', async (t) => {
  await expect(t, 1, [
    ['how much cpu time did audioserver use, all threads together', /^The CPU time [^\n]* is 400 ms/],
    ['cpu time of audioserver across all of its threads', /^The CPU time [^\n]* is 400 ms/],
    ['audioserver 所有线程的 cpu 时间', /^[^\n]*CPU 时间是 400 ms/],
    ['how much cpu time did audioserver use per thread', /^The thread [^\n]* is "mixer"/],
  ]);
});

t.test('a plain word is an app before it is a part of a thread, where a zero is a guess', async (t) => {
  await expect(t, 0.6, [
    ['how long does the launcher spend in onStop', /in "com.example.homelauncher" took 7 ms/],
    ['how long does photo spend in onStop', /^I read this as [^\n]*guessing which name "photo" means/],
  ]);
  await expect(t, 1, [['longest slice on the photo thread', /took 9 ms, "decodeImage"/]]);
});

t.test('a launch that only describes another word is not the subject', async (t) => {
  await expect(t, 0.3, [
    ['how long was the launch animation', /^I cannot answer the part "launch animation"/],
    ['启动动画多久', /^无法回答问题中 "动画"/],
  ]);
  await expect(t, 1, [['time in animation during the launch', /took 2 ms/]]);
});

t.test('an object is not its class, nor a message its tag', async (t) => {
  await expect(t, 1, [
    ['biggest single object', /^The largest reachable object is one "int\\\[\\\]" of 40 KiB/],
    ['最大的对象', /^最大的存活对象是一个 "int\\\[\\\]"，大小 40 KiB/],
    ['which class takes the most memory', /^The class [^\n]* is "byte\\\[\\\]"/],
    ['how much memory do the byte[] arrays take up', /^The memory [^\n]* is 50 KiB/],
    ['which objects use the most memory', /^The class with the most memory [^\n]* is "byte/],
    ['how many byte arrays', /^There are 2 reachable instances of "byte/],
    ['most common error message', /^The most frequent message [^\n]* is "Slow dispatch took long"/],
    ['最常见的错误信息', /出现最多的消息是 "Slow dispatch took long"/],
    ['which tag logs the most errors', /^The tag [^\n]* is "Chatty"/],
  ]);
});

t.test('a word of the grammar may be a name, a text or half of a phrase', async (t) => {
  await expect(t, 1, [
    ['what time does the Sync section start at', /^The slice "Sync" [^\n]* begins 700 ms/],
    ['how long is the slice named Sync', /^The slice "Sync" [^\n]* took 4 ms/],
    ['did Looper log any slow dispatch messages', /^Yes: there are 2 log lines/],
    ['did Looper log any slow delivery messages', /^No: /],
    ['on average, how much memory did the phone have available', /^The average "MemAvailable" is 900 MB/],
  ]);
  t.notOk(tokensOf('how much memory did it free').some(({ name }) => name === 'MemFree'));
  for (const question of ['what kind of phone is it', 'which brand of device', '什么牌子的手机'])
    t.ok(
      tokensOf(question).some(({ fact }) => fact === 'model'),
      question,
    );
});

t.test('a trace with no stack samples says so', async (t) => {
  await expect(t, 0, [['which thread has the most samples in this profile', /it has no stack samples/]]);
});

t.test('with no package, a section that is missing is not blamed on a nameless process', async (t) => {
  const trace = new SystemTrace(100);
  trace.process(APP).main.slice('load', 10, 5);
  trace.takeTurns(0, 20, [[trace.process(':helper').main, 10]]);
  const { summary } = await (
    await sharedEngine()
  ).analyse('trace_section', trace.build(), { section: 'save' });
  t.match(summary, /^"save" ran 0 times/);
});

t.test("a Skill's metric that its summary leaves out is found by its Chinese name", async (t) => {
  // Of the five processes that are killed, four were cached.
  const expectOfKills = await askingOn(leakingApp().build());
  await expectOfKills(t, 1, [['低内存查杀用户可感知的有几次', /^[^\n]*用户可感知[^\n]*1/]]);
});

t.test('a NUL in a question is a space', async (t) => {
  await expect(t, 1, [['how many log lines have "slow\0dispatch"', /^There are 2 log lines/]]);
});
