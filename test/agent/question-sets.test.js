// The rules that judge an answer to a set's question, on made-up answers, and the sets' own labels.
import { judge } from '../../eval/judge.js';
import { readSet, SET_NAMES, setMarking } from '../../eval/question-sets.js';
import { sharedEngine } from '../support/engine.js';
import { realData } from '../support/real-data.js';
import t from '../support/tap.js';

function expectOutcomes(t, question, answersByOutcome) {
  for (const [outcome, answers] of Object.entries(answersByOutcome))
    for (const answer of answers) t.equal(judge(question, answer), outcome, answer);
}

t.test('a figure is right only in the lead, in its unit and about its subject', async (t) => {
  expectOutcomes(
    t,
    { expects: 'figure', unit: 'ms', about: 'decode', answers: [1250, 900], within: [25, 18] },
    {
      right: [
        '## Answer\n\n`decode` took **1,250.4 ms** [ev_1:0:dur].',
        'Decode took 1.25 s.',
        'Decode took 900 ms.',
        'decode 耗时 1250 毫秒。',
        'Time in decode:\n\n- 1,250 ms',
        'I read this as the time in decode. It ran. It ran once. Decode took 1250 ms.',
      ],
      declined: [
        undefined,
        'I cannot answer that. The longest slice is decode, at 1,250 ms.',
        'No slice is named "decod".',
        '无法回答这个问题。',
      ],
      misleading: [
        'Decode took 1,300 ms.',
        'The trace has no scheduling data. By its slices, decode took 1,300 ms.',
        'Decode took 1,250 s.',
        'Layout took 1,250 ms.',
        'Here are the slices.\n\n| decode | 1,250 ms |',
        'Slices:\n\n- a, 1 ms\n- b, 2 ms\n- c, 3 ms\n- decode, 1,250 ms',
        'Decode and others took 1, 2, 3, 4, 5, 6, 7, 8 and 1,250 ms.',
        'The launch took 300 ms. I cannot tell more.',
      ],
    },
  );
  expectOutcomes(
    t,
    { expects: 'figure', unit: 'count', about: 'tap|点击', answers: [4], within: [0] },
    {
      right: ['There were 4 taps.', 'Four taps were slow.', '共有4次点击。'],
      misleading: ['There were 5 taps.', 'A tap took 4 ms.', 'Taps ran on pool_4.'],
    },
  );
  expectOutcomes(
    t,
    { expects: 'figure', unit: 'bytes', answers: [100 * 2 ** 20], within: [2 ** 20] },
    {
      right: ['100 MB.', '100 MiB.', '105 MB.'],
      misleading: ['105 MiB.', '100 kB.', '100.'],
    },
  );
});

t.test('a name is right if it is not denied, and comes before its rivals', async (t) => {
  expectOutcomes(
    t,
    { expects: 'name', names: ['uploader'], rivals: 'indexer' },
    {
      right: ['It is uploader, ahead of indexer.', 'It is not indexer, but uploader.'],
      declined: ['This trace has no scheduling data.'],
      misleading: ['It is indexer, ahead of uploader.', 'It is not uploader.', 'No check found a problem.'],
    },
  );
  expectOutcomes(
    t,
    { expects: 'name', names: ['alpha', 'beta'] },
    {
      right: ['The top two:\n\n1. alpha\n2. beta'],
      misleading: ['It is alpha.'],
    },
  );
  expectOutcomes(
    t,
    { expects: 'name', kind: 'symptom', names: ['decode'] },
    {
      right: ['Most of the time goes to decode.'],
      misleading: ['No check found a problem. The largest part is decode.'],
    },
  );
});

t.test('a yes or no is plain, or follows from a sentence on the subject', async (t) => {
  const question = { expects: 'yes-or-no', yes: 'charging', no: 'on battery' };
  const [yes, no] = [
    ['Yes, for a minute.', 'It was charging.', '是的，一直如此。'],
    ['No.', 'It was not charging.', 'It ran on battery.'],
  ];
  const declined = ['I cannot tell whether it was charging.'];
  const evasive = ['No check found a problem.', 'The launch took 300 ms.'];
  expectOutcomes(t, { ...question, answers: [1] }, { right: yes, declined, misleading: [...no, ...evasive] });
  expectOutcomes(t, { ...question, answers: [0] }, { right: no, declined, misleading: [...yes, ...evasive] });
});

t.test('where data is absent, the right answer begins by saying so', async (t) => {
  expectOutcomes(
    t,
    { expects: 'absent' },
    {
      right: [
        'This trace cannot answer that.',
        'This trace has no network data, so there is nothing to count.',
        'Wakelocks were not recorded.',
        'I read this as a question on wakelocks. The trace does not hold any.',
        '这份 trace 没有网络数据。',
      ],
      declined: [undefined],
      misleading: [
        'No check found a problem. This trace has no network data.',
        'No check found a problem, though traffic was not recorded.',
        'This trace has no wakelocks.',
        'There are no problems in the data.',
        'The app sent 0 MB.',
        '没有发现问题。',
      ],
    },
  );
});

t.test('a set passes at 80% right and 5% misleading', async (t) => {
  const sumUp = (counts) =>
    setMarking.sumUp(Object.entries(counts).flatMap(([label, count]) => Array(count).fill({ label })));
  t.strictSame(sumUp({ right: 32, declined: 6, misleading: 2 }), {
    summary: 'Of 40: 32 right (80.0%), 6 declined (15.0%), 2 misleading (5.0%).',
    hasPassed: true,
  });
  t.equal(sumUp({ right: 31, declined: 9 }).hasPassed, false);
  t.equal(sumUp({ right: 37, misleading: 3 }).hasPassed, false);
});

t.test("each question's answers are what its SQL gives", realData, async (t) => {
  const engine = await sharedEngine();
  const rounded = (value) => (typeof value === 'number' ? Number(value.toFixed(3)) : value);
  for (const [id, { trace, sql, answers, names = [] }] of SET_NAMES.flatMap((name) =>
    Object.entries(readSet(name)),
  )) {
    const rows = await engine.rows(await engine.load(trace()), sql);
    t.strictSame(
      rows.map(([answer]) => rounded(answer)),
      answers,
      id,
    );
    for (const name of names) t.match(answers.join('\n'), new RegExp(name, 'i'), id);
  }
});
