// What the built-in Skills say has Chinese, and an answer in Chinese says what the English one does.
import fc from 'fast-check';
import {
  columnInChinese,
  entriesIn,
  sayIn,
  skillSayIn,
} from '../../dist/services/agent/core/chinese/index.js';
import { phrasesOf } from '../../dist/services/agent/core/chinese/phrases.js';
import { ENTITIES } from '../../dist/services/agent/core/measure/index.js';
import { agreement } from '../../dist/services/analysis/evidence/citations.js';
import { numbersIn } from '../../dist/services/analysis/evidence/numbers.js';
import { Catalog } from '../../dist/services/analysis/skills/catalog.js';
import { allSteps } from '../../dist/services/analysis/skills/definition.js';
import { planted } from '../../eval/traces.js';
import { ask } from '../support/agent.js';
import { englishIn } from '../support/chinese.js';
import { localServer } from '../support/shared-servers.js';
import { query, skill } from '../support/skill-files.js';
import { skillPhrases } from '../support/skill-phrases.js';
import t from '../support/tap.js';

const server = await localServer();
const catalog = new Catalog();
const sentences = entriesIn('sentences');
const say = skillSayIn('zh-CN', catalog, 'startup_analysis');

t.test('each phrase of a built-in Skill is in skills/translations/zh/sentences.yaml', async (t) => {
  const missing = [...skillPhrases()].filter(([phrase]) => !Object.hasOwn(sentences, phrase));
  t.strictSame(missing, []);
});

t.test(
  'each title, caption and metric of a built-in Skill, and each field of `measure`, is in labels.yaml',
  async (t) => {
    const labels = entriesIn('labels');
    const texts = catalog
      .all()
      .flatMap(({ meta, metrics = [], steps }) => [
        meta.display_name,
        ...metrics.map(({ label }) => label),
        ...allSteps(steps).flatMap(
          ({ name, display }) => (display && [display.title ?? name, display.figure?.caption]) || [],
        ),
      ]);
    texts.push(
      ...Object.values(ENTITIES).flatMap(({ fields }) => Object.values(fields)),
      ...Object.keys(ENTITIES),
    );
    t.strictSame(
      texts.filter((text) => text && !Object.hasOwn(labels, text) && sayIn('zh-CN')(text) === text),
      [],
    );
  },
);

t.test("an entry's Chinese has its sentences, and only its values and figures", async (t) => {
  const faults = Object.entries({ ...entriesIn('labels'), ...sentences }).filter(([english, chinese]) => {
    if (chinese === null) return false;
    const phrases = phrasesOf(english, chinese);
    const isForeign = ({ values, chinese }) =>
      [...chinese.matchAll(/\{#?(\d)\}/g)].some(([, n]) => !values.includes(n));
    return phrases.length === 0 || phrases.some(isForeign);
  });
  t.strictSame(faults, []);

  // The claim check reads each figure against the English, where it must have the same unit.
  const withFigures = (text) =>
    text.replaceAll(/\{#(\d)\}/g, (_value, n) => ` 70${n}`).replaceAll(/\{\d\}/g, '…');
  const unsupported = Object.entries(sentences).filter(([english, chinese]) => {
    const value = english.replaceAll(/\{(\d)\}/g, (_value, n) =>
      chinese?.includes(`{#${n}}`) ? ` 70${n}` : '…',
    );
    return (
      chinese && numbersIn(withFigures(chinese)).some((stated) => agreement(stated, { value }) !== 'equal')
    );
  });
  t.strictSame(unsupported, []);
});

t.test('a sentence that a Skill pieces together is read in its pieces', async (t) => {
  t.equal(
    say(
      'com.shop: cold start, 412.0 ms to initial display and 610.0 ms to full display. Largest part: Disk IO (20%).',
    ),
    'com.shop：冷启动，首帧显示耗时 412.0 ms，完全显示耗时 610.0 ms。最大的部分：磁盘 IO（20%）。',
  );
  t.equal(
    say('The moon is made of cheese. Measure on a physical device.'),
    'The moon is made of cheese. 请在真机上测量。',
  );
});

t.test('a long list is read whole', async (t) => {
  const checks = Array(12).fill('"Code ran from the APK, uncompiled", "View inflation"').join(', ');
  t.equal(
    say(`Launch 1 could not be checked for ${checks}.`),
    `启动 1 无法检查以下项目：${Array(12).fill('代码未经编译，直接从 APK 运行、加载布局').join('、')}。`,
  );
});

t.test('a name in quotes stays as it is, whatever it says', async (t) => {
  const pieces = [
    'Disk IO',
    'cold',
    'main thread',
    ', ',
    '. ',
    ' in ',
    ' took 5 ms',
    '(',
    '{0}',
    '$&',
    '启动',
    ' 主 线程',
  ];
  const names = fc
    .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 6 })
    .map((all) => `a${all.join('')}z`.replaceAll(/ +/g, ' '));
  fc.assert(
    fc.property(
      names,
      (name) =>
        say(`Disk IO: 48.0 ms (12%) of launch 1, most of all in "${name}".`) ===
        `磁盘 IO：在启动 1 中占 48.0 ms（12%），主要位于 "${name}"。`,
    ),
    { seed: 1, numRuns: 100 },
  );
  t.pass();
});

t.test("a workspace's Skill has its own Chinese, and loses no sentence that has none", async (t) => {
  const zh = { 'The till of {0} was open {1} times.': '{0} 的收银台打开了 {#1} 次。' };
  const own = new Catalog(skill('till', { translations: { zh }, steps: [query('one', 'SELECT 1 AS n')] }));
  const sayOwn = skillSayIn('zh-CN', own, 'till');
  t.equal(
    sayOwn('The till of com.shop was open 3 times. Shut it.'),
    'com.shop 的收银台打开了 3 次。Shut it.',
  );
  for (const text of ['3 errors in 5 files.', 'Queue: the clerk took 40 ms.', 'a in b, '.repeat(2000)])
    t.equal(sayOwn(text), text);
});

t.test("a column's name is read by its words", async (t) => {
  t.equal(columnInChinese(['main', 'thread', 'wait']), '主线程等待');
  t.equal(columnInChinese(['main', 'quokka']), undefined);
});

const QUESTIONS = [
  ['shop', 'Why is startup slow?'],
  ['shop', 'How long did bindApplication take?'],
  ['taps', 'Are taps slow?'],
  ['hot', 'Is it overheating?'],
  ['blocked', 'Anything wrong?'],
  ['downloading', 'Is there a memory leak?'],
];

t.test('a Chinese answer has the lines and figures of the English one, and no English', async (t) => {
  for (const [name, query] of QUESTIONS) {
    const { id: traceId } = await server.upload(planted[name]());
    const answerIn = async (outputLanguage) =>
      (await ask(server, { traceId, query, options: { outputLanguage } })).result;
    const [english, chinese] = [await answerIn('en'), await answerIn('zh-CN')];
    const bullets = ({ conclusion }) => conclusion.match(/^ *- /gm);
    const figures = ({ claimSupport }) =>
      claimSupport.flatMap(({ anchors }) => anchors[0].cells[0].value?.match(/^[\d.]+/) ?? []).sort();
    t.strictSame(bullets(chinese), bullets(english), query);
    t.strictSame(figures(chinese), figures(english), query);
    t.equal(chinese.claimVerificationResult.unsupportedClaimCount, 0);

    // Between a label's table and its column stands the name of its row.
    const shown = [
      chinese.conclusion,
      ...chinese.claimSupport.flatMap(({ anchors }) =>
        anchors.map(({ cells }) => cells[0].measures.replace(/：.*，/, '：')),
      ),
      ...chinese.findings.map(({ title }) => title),
      ...chinese.conclusionContract.nextSteps,
      ...chinese.conversationTimeline.map(({ content }) => content.text),
    ];
    t.strictSame(shown.flatMap(englishIn), [], query);
    const page = (await server.get(chinese.reportUrl)).body.toString();
    t.match(page, '<html lang="zh-CN">');
    t.strictSame(
      [...page.matchAll(/<(?:h2|h3|summary|th class="\w*")>([^<]*)/g)].flatMap(([, text]) => englishIn(text)),
      [],
    );
  }
});
