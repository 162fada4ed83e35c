// What a Skill's YAML can say: shared inputs, wording, figures, follow-ups and Chinese names.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { localTrace } from '../../dist/cli/local-trace.js';
import { askAnalyst } from '../../dist/services/agent/core/analyst.js';
import { Inquiry } from '../../dist/services/agent/core/inquiry.js';
import { openTrace } from '../../dist/services/agent/core/workbench.js';
import { startAnalysis } from '../../dist/services/analysis/analysis.js';
import { figures } from '../../dist/services/analysis/html/figures.js';
import { html } from '../../dist/services/analysis/html/html.js';
import { Catalog } from '../../dist/services/analysis/skills/catalog.js';
import { allSteps } from '../../dist/services/analysis/skills/definition.js';
import { requiredInputs } from '../../dist/services/analysis/skills/intent.js';
import { describeSkill } from '../../dist/services/analysis/skills/present.js';
import { loadConfig } from '../../dist/services/platform/config.js';
import { sampleTrace } from '../support/scenes.js';
import { query, skill } from '../support/skill-files.js';
import t from '../support/tap.js';

const MAX_PLACEHOLDER_LENGTH = 150;

const folder = mkdtempSync(join(tmpdir(), 'definitions-'));
const analysis = await startAnalysis(loadConfig().engine);
t.teardown(() => analysis.engine.close().then(() => rmSync(folder, { recursive: true })));
writeFileSync(join(folder, 'trace'), sampleTrace());
const trace = await localTrace(analysis, join(folder, 'trace'));
const builtIn = analysis.catalog.all();

const ONE_ROW = [query('one', 'SELECT 1 AS n')];
const catalogWith = (fields) => new Catalog(skill('mine', { steps: ONE_ROW, ...fields }));
const run = (fields, params = {}) => analysis.plan('mine', params, catalogWith(fields)).run(trace);
const drawn = (envelopes) => html`${figures(envelopes)}`.markup;
const captionsIn = (markup) =>
  [...markup.matchAll(/<\/h2><p class="muted">(.*?)<\/p>/g)].map(([, text]) => text);

t.test('shared inputs are written out in the words of the Skill that uses them', async (t) => {
  const inputs = [
    { use: 'package', description: 'The shop.' },
    { use: 'events', of: 'orders' },
    { name: 'limit', type: 'integer', use: 'ignored' },
  ];
  t.strictSame(describeSkill(catalogWith({ inputs }).get('mine')).inputs, [
    { name: 'package', type: 'string', description: 'The shop.' },
    { name: 'start_ts', type: 'timestamp', description: 'Only orders at or after this time.' },
    { name: 'end_ts', type: 'timestamp', description: 'Only orders at or before this time.' },
    inputs[2],
  ]);
  t.throws(() => run({ inputs }, { start_ts: 'soon' }), { code: 'invalid_parameter', message: /start_ts/ });
  for (const [entry, message] of [
    [{ use: 'toString' }, /line \d+: inputs\.0\.use must be one of package, /],
    [{ use: 'range', description: 5 }, /inputs\.0\.description must be string/],
    [{ name: 'x' }, /inputs\.0 must have required properties type/],
    ['range', /inputs\.0 must be object/],
  ])
    t.throws(() => catalogWith({ inputs: [entry] }), { code: 'invalid_skill', message });
});

t.test('wording takes the first case that applies, and adds each clause that does', async (t) => {
  const steps = [
    query('none', 'SELECT 1 AS n WHERE 0'),
    query(
      'fruit',
      "SELECT 'fig' AS name, 1 AS kg UNION ALL SELECT '$' || '{one}', 2 UNION ALL SELECT 'plum', 3",
    ),
    {
      id: 'findings',
      type: 'diagnostic',
      rules: [
        {
          for_each: 'fruit',
          condition: 'item.kg !== 2',
          diagnosis: { from: 'fruit', when: 'row.kg > item.kg', text: '${row.name} outweighs ${item.name}.' },
          suggestions: [
            { when: 'item.kg === 1', text: 'Buy more.' },
            [{ when: false, text: 'Never.' }, 'Weigh it.'],
          ],
        },
      ],
    },
  ];
  const { summary, diagnostics, metrics } = await run({
    steps,
    summary: [
      { from: 'none', text: 'No row.' },
      { from: 'absent', text: 'No step.' },
      {
        from: 'fruit',
        text: '${row.name}',
        plus: [
          { when: 'row.kg > 1', text: ' is heavy' },
          { from: 'fruit', when: 'row.kg === 3', text: ' and ${row.name}' },
          ' (${row.kg} kg first).',
        ],
      },
      'Too late.',
    ],
    metrics: [
      {
        key: 'k',
        label: 'K',
        unit: 'ms',
        from: 'fruit.ms',
        missing: [{ when: 'item.kg', text: 'Only ${item.kg} kg.' }],
      },
    ],
  });
  t.equal(summary, 'fig and plum (1 kg first).');
  t.equal(metrics[0].missingReason, 'Only 1 kg.');
  t.strictSame(
    diagnostics.map(({ message, suggestions }) => [message, suggestions]),
    [
      ['${one} outweighs fig.', ['Buy more.', 'Weigh it.']],
      ['', ['Weigh it.']],
    ],
  );
});

t.test('findings of one severity go by the time that they cost', async (t) => {
  const rule = (id, fields) => ({ id, condition: true, diagnosis: id, ...fields });
  const upTo25 =
    'WITH RECURSIVE up(ms) AS (SELECT 1 UNION ALL SELECT ms + 1 FROM up WHERE ms < 25) SELECT ms FROM up';
  const rules = [
    rule('remark', { severity: 'info', lost_ms: '900' }),
    rule('untimed'),
    rule('short', { lost_ms: '${one.data[0].n} / 2' }),
    rule('each', { for_each: 'many', lost_ms: 'item.ms' }),
    rule('long', { lost_ms: 'one.data[0].n * 100' }),
    ...['one.data[0].absent', '1 / 0', '-1', "'5'"].map((lost_ms) => rule('no_time', { lost_ms })),
  ];
  const { diagnostics } = await run({
    steps: [...ONE_ROW, query('many', upTo25), { id: 'findings', type: 'diagnostic', rules }],
  });
  t.strictSame(
    diagnostics.map(({ id, lostMs }) => [id, lostMs]),
    [
      ['untimed', undefined],
      ['long', 100],
      ...Array.from({ length: 20 }, (_, index) => ['each', 25 - index]),
      ['short', 0.5],
      ...Array(4).fill(['no_time', undefined]),
      ['remark', 900],
    ],
  );
});

t.test('a finding is only a remark where its rule calls it minor', async (t) => {
  const rule = { id: 'each', for_each: 'two', condition: true, severity: 'critical', diagnosis: '${item.n}' };
  const { diagnostics } = await run({
    steps: [
      query('two', 'SELECT 1 AS n UNION ALL SELECT 2'),
      { id: 'findings', type: 'diagnostic', rules: [{ ...rule, minor_if: 'item.n < 2' }] },
    ],
  });
  t.strictSame(
    diagnostics.map(({ message, severity }) => `${message} ${severity}`),
    ['2 critical', '1 info'],
  );
});

t.test('wording that cannot work is refused or warned of', async (t) => {
  for (const summary of [{ when: true }, Array(21).fill('a'), { text: 'a', plus: Array(21).fill('b') }])
    t.throws(() => catalogWith({ summary }), { code: 'invalid_skill', message: /line \d+: summary/ });
  const { warnings } = catalogWith({ summary: { text: 'a', plus: [{ when: 'a b', text: 'c' }] } }).fileOf(
    'mine',
  );
  t.match(warnings.join(), /summary is no expression/);
});

t.test('a table has the figure and caption that its Skill chose', async (t) => {
  const sql = "SELECT 'a' AS name, 'a' AS part, 0 AS offset_ms, 5 AS dur_ms, 100 AS share_pct";
  const figureOf = async (figure) =>
    drawn((await run({ steps: [query('both', sql, { display: { figure } })] })).envelopes);
  const kindsIn = (markup) => [markup.includes('render thread'), markup.includes('waiting')];

  const chosen = await figureOf({ kind: 'breakdown', caption: 'A <b> caption.' });
  t.strictSame([kindsIn(chosen), captionsIn(chosen)], [[false, true], ['A &lt;b&gt; caption.']]);
  const unchosen = await figureOf(undefined);
  t.strictSame(
    [kindsIn(unchosen), captionsIn(unchosen)],
    [[true, true], []],
    'with no choice, the columns decide',
  );
  t.equal(await figureOf({ kind: 'none' }), '');
  t.equal(await figureOf({ kind: 'frames' }), '', 'the table lacks the columns');
  t.throws(() => run({ steps: [query('pie', sql, { display: { figure: { kind: 'pie' } } })] }), {
    message: /figure\.kind must be one of timeline/,
  });
});

t.test(
  'built-in Skills choose each figure that they show, and only a launch is captioned as one',
  async (t) => {
    const captions = {};
    for (const { name } of builtIn.filter((one) => requiredInputs(one).length === 0)) {
      const { envelopes } = await analysis.plan(name, {}).run(trace);
      const misfits = envelopes.filter(
        (one) => one.data.rows.length > 0 && Boolean(one.display.figure) !== Boolean(drawn([one])),
      );
      t.strictSame(
        misfits.map(({ meta }) => meta.source),
        [],
        name,
      );
      captions[name] = captionsIn(drawn(envelopes)).join(' ');
    }
    t.strictSame(
      Object.keys(captions).filter((name) => /launch|initial display/.test(captions[name])),
      ['startup_analysis', 'startup_detail'],
    );
    t.match(captions.jank_frame_detail, /frame was due to start/);
  },
);

t.test('a custom Skill brings its own follow-ups and Chinese names', async (t) => {
  const finding = (id) => [
    ...ONE_ROW,
    {
      id: 'findings',
      type: 'diagnostic',
      rules: [
        { id, condition: true, severity: 'critical', diagnosis: `The ${id} took ${id.length * 10} ms.` },
      ],
    },
  ];
  const metrics = [{ key: 'till.count', label: 'Tills', unit: 'count', from: 'one.n' }];
  const catalog = new Catalog({
    ...skill('till', {
      analyst: {
        closer_look: 'drawer',
        if_found: { till: 'printer', other: 'unasked', drawer: 'gone' },
        survey: { slices: 0 },
      },
      translations: { zh: { 'till.count': '收银台', till: '收银*慢' } },
      triggers: { keywords: ['checkout'] },
      summary: 'One is open.',
      metrics,
      steps: finding('till'),
    }),
    ...skill('drawer', {
      analyst: { part_of: 'till' },
      summary: 'It holds coins.',
      triggers: { keywords: ['coins'] },
      steps: finding('binder'),
    }),
    ...skill('printer', {
      analyst: { closer_look: 'gone' },
      triggers: { keywords: ['receipt'] },
      steps: finding('paper'),
    }),
    ...skill('unasked', {
      analyst: { survey: { slices: 0 } },
      inputs: [{ name: 'x', type: 'string', required: true }],
      steps: ONE_ROW,
    }),
    ...skill('scanner', {
      analyst: { instead: 'printer' },
      triggers: { keywords: ['barcode'] },
      metrics: [{ ...metrics[0], from: 'one.absent' }],
      steps: ONE_ROW,
    }),
  });
  const current = openTrace(analysis, { ...trace, id: 'trace' }, catalog);
  async function ask(query, { language = 'en', mode = 'full', reference } = {}) {
    const inquiry = new Inquiry({ catalog, current, reference }, new AbortController().signal);
    const { text } = await askAnalyst(inquiry, { query, language, mode });
    return { text, ran: [...new Set(inquiry.skillCalls.map(({ analysed }) => analysed.skillId))] };
  }

  const { ran, text } = await ask('checkout', { language: 'zh-CN' });
  t.strictSame(ran, ['till', 'drawer', 'printer']);
  t.match(text, /^收银台 1\b/m);
  t.strictSame((await ask('checkout', { mode: 'quick' })).ran, ['till']);
  t.notMatch((await ask('checkout')).text, '收银');
  t.strictSame((await ask('receipt')).ran, ['printer'], 'a follow-up that is not there is passed over');
  t.strictSame((await ask('barcode')).ran, ['scanner', 'printer']);
  t.strictSame((await ask('coins', { mode: 'quick', reference: current })).ran, ['till', 'drawer']);
  t.strictSame((await ask('Anything wrong?', { mode: 'quick' })).ran.slice(0, 3), [
    'till',
    'startup_analysis',
    'scrolling_analysis',
  ]);
  t.match(text, '**收银\\*慢**：The till took 40 ms.', 'a name stays text, and the English is not lost');
  t.match(text, '原文如下：One is open.');
  t.match(text, '**binder调用**', "a built-in Skill's name fills a gap");
});

t.test('the built-in Skills have no warnings, and name only what exists', async (t) => {
  const problems = builtIn.flatMap(({ name, steps, metrics = [], analyst = {}, translations }) => {
    const { closer_look, instead, part_of, if_found = {} } = analyst;
    const rules = allSteps(steps).flatMap(({ rules = [] }) => rules.map(({ id }) => id));
    const own = [...rules, ...metrics.map(({ key }) => key)];
    return [
      ...analysis.catalog.fileOf(name).warnings,
      ...[closer_look, instead, part_of, ...Object.values(if_found)].filter(
        (id) => id && !analysis.catalog.has(id),
      ),
      ...Object.keys({ ...if_found, ...translations?.zh }).filter((key) => !own.includes(key)),
    ].map((problem) => `${name}: ${problem}`);
  });
  t.strictSame(problems, []);
});

t.test('no placeholder of a built-in Skill is long, or holds a choice within a choice', async (t) => {
  const textsIn = (value) =>
    typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(textsIn);
  const choicesIn = (source) => source.replaceAll(/'[^']*'|"[^"]*"|\?[?.]/g, '').split('?').length - 1;
  const placeholders = textsIn(builtIn).flatMap((text) =>
    [...text.matchAll(/\$\{([^{}]*)\}/g)].map(([, inner]) => inner),
  );
  t.ok(placeholders.some((inner) => choicesIn(inner) === 1));
  t.strictSame(
    placeholders.filter((inner) => inner.length > MAX_PLACEHOLDER_LENGTH || choicesIn(inner) > 1),
    [],
  );
});
