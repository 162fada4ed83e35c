import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import fc from 'fast-check';
import { findConfig, joinedRules, parseConfig } from '../../dist/cli/gates/config-file.js';
import { scratchFolder, writeFiles } from '../support/repositories.js';
import t from '../support/tap.js';

const EXAMPLE = readFileSync(join(import.meta.dirname, '../../examples/ci/tracehound.yaml'), 'utf8');
const parsed = (content) =>
  JSON.parse(JSON.stringify(parseConfig(Buffer.from(content), 'app/tracehound.yaml')));

t.test('rules and budgets, however the file was saved', async (t) => {
  const expected = {
    rules: [
      { metric: 'timeToInitialDisplayMs', tolerancePct: 5 },
      { section: 'Settings.load', minEffectAbs: 2 },
    ],
    budgets: [{ metric: 'timeToInitialDisplayMs', max: 500, benchmark: 'cold' }],
    packs: [],
  };
  const saved = [
    EXAMPLE,
    `\uFEFF${EXAMPLE}`,
    EXAMPLE.replaceAll('\n', '\r\n'),
    EXAMPLE.replaceAll('\n', '\r'),
    Buffer.from(`\uFEFF${EXAMPLE}`, 'utf16le'),
  ];
  for (const content of [
    ...saved,
    EXAMPLE.replaceAll(' ', '\u00A0'),
    EXAMPLE.replace('5%', '5 %').replace('500', "'500'"),
  ])
    t.strictSame(parsed(content), expected);
  for (const content of ['', '# Nothing yet\n', 'rules:\n'])
    t.strictSame(parsed(content), { rules: [], budgets: [], packs: [] });
  t.strictSame(
    parsed(
      'package: com.shop\npacks: [perf/pack]\nrules:\n- { metric: score, better: higher, min-effect: [4%, 2], params: { a: 1 } }',
    ),
    {
      rules: [
        {
          metric: 'score',
          params: { a: 1 },
          minEffectPct: 4,
          minEffectAbs: 2,
          direction: 'higher_is_better',
        },
      ],
      budgets: [],
      package: 'com.shop',
      packs: [resolve('app/perf/pack')],
    },
  );
});

t.test('a mistake is told with its line', async (t) => {
  const mistakes = [
    ['# Limits\nbudget:\n\n  - metric: a\n', 2, /no key "budget". The nearest is "budgets"/],
    ['rules:\n  - metric: a\n    tolerancePct: 5\n', 3, /The nearest is "tolerance"/],
    ['rules:\n  - metric: a\n    minEffect:\n', 3, /The nearest is "min-effect"/],
    [
      'rules:\n  - &a { metric: a, tolerance: 1 }\nbudgets:\n  - <<: *a\n    max: 1\n',
      4,
      /A budget has no key "tolerance"/,
    ],
    ['rules:\n  - metric: a\n    tolerance: lots\n', 3, /"tolerance" must be a percentage/],
    ['rules:\n  - metric: a\n    tolerance:\n', 3, /"tolerance" has no value/],
    ['rules:\n  - metric: a\n    better: faster\n', 3, /higher or lower/],
    ['rules:\n  - metric: a\n  - tolerance: 5%\n', 3, /exactly one of/],
    ['rules:\n  - metric: frameOverrunMs\n  - metric: frameOverrunMs.P99\n', 3, /same metric/],
    ['rules:\n  - timeToInitialDisplayMs\n', 2, /such as "metric: …"/],
    ['rules:\n  metric: a\n', 2, /must be a list/],
    ['budgets:\n  - metric: a\n    max: 500ms\n', 3, /no unit after it/],
    ['budgets:\n  - metric: a\n    max: 1,500\n', 3, /must be a number/],
    ['budgets:\n  - metric: a\n    min: 1\n    max: .inf\n', 4, /"max" has no value/],
    ['budgets:\n  - metric: a\n', 2, /needs "max" or "min"/],
    ['budgets:\n  - metric: a\n    max: 1\n    min: 2\n', 4, /no more than "max"/],
    ['budgets:\n  - metric: a\n    max: 1\n    max: 2\n', 4, /unique/],
    ['rules:\n\t- metric: a\n', 2, /Tabs/],
    [`budgets:\n${'  - { metric: a, max: 1 }\n'.repeat(51)}`, 52, /at most 50/],
  ];
  for (const [content, line, words] of mistakes) {
    const message = new RegExp(`^app/tracehound.yaml: line ${line}: .*${words.source}`);
    t.throws(() => parsed(content), { code: 'invalid_configuration', message }, words.source);
  }
  const pieces = fc.array(
    fc.constantFrom(
      'rules:',
      'budgets:',
      'metric: a',
      'max: 1',
      'params:',
      '\n',
      '  ',
      '- ',
      '[',
      ']',
      '{',
      '}',
      '&a ',
      '*a',
      '<<: ',
      '~',
      '? ',
      '__proto__:',
    ),
  );
  const isReadOrRefused = (parts) => {
    try {
      return Array.isArray(parsed(parts.join('')).rules);
    } catch (error) {
      return error.code === 'invalid_configuration' && /: line \d+: /.test(error.message);
    }
  };
  t.doesNotThrow(() => fc.assert(fc.property(pieces, isReadOrRefused), { seed: 18, numRuns: 400 }));
});

t.test("a flag's rule replaces the file's for that metric alone", async (t) => {
  const ofFile = [
    { metric: 'timeToInitialDisplayMs', tolerancePct: 5 },
    { metric: 'frameOverrunMs', toleranceAbs: 1 },
    { section: 'a' },
  ];
  const ofFlags = [{ metric: 'startup.first_frame_ms' }, { metric: 'frameOverrunMs.P99', toleranceAbs: 9 }];
  const others = [50, 90, 95].map((percent) => ({
    metric: `scrolling.frame_overrun_p${percent}_ms`,
    toleranceAbs: 1,
  }));
  t.strictSame(joinedRules(ofFile, ofFlags), [...others, { section: 'a' }, ...ofFlags]);
});

t.test('the nearest file is found, but none outside the repository', async (t) => {
  const root = scratchFolder(t);
  writeFiles(root, {
    'tracehound.yaml': '',
    'loose/a': '',
    'bare/.git/HEAD': '',
    'app/.git': 'gitdir: elsewhere',
    'app/Tracehound.yml': '',
    'app/feed/src/a': '',
    'app/wear/tracehound.yaml': '',
    'app/both/tracehound.yaml': '',
    'app/both/tracehound.yml': '',
  });
  const found = async (folder) =>
    (await findConfig(join(root, folder)))?.replace(/.*tracehound-test-\w+\//, '');
  t.strictSame(await Promise.all(['.', 'loose', 'bare', 'app/feed/src', 'app/wear'].map(found)), [
    'tracehound.yaml',
    undefined,
    undefined,
    'app/Tracehound.yml',
    'app/wear/tracehound.yaml',
  ]);
  await t.rejects(found('app/both'), /holds both/);
});
