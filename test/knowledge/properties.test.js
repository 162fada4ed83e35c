import assert from 'node:assert/strict';
import fc from 'fast-check';
import { PrivateText } from '../../dist/services/agent/core/private-text.js';
import { referencesIn } from '../../dist/services/knowledge/core/names.js';
import { splitFile } from '../../dist/services/knowledge/core/split.js';
import { indexWords, queryWords } from '../../dist/services/knowledge/core/words.js';
import { API_KEY, KEY_LINE, placeOf, SAMPLE_APP } from '../support/sample-app.js';
import t from '../support/tap.js';

t.test('any text is split with nothing lost, and each chunk is on the lines that it names', async (t) => {
  const tokens = fc.constantFrom(
    'class A',
    'fun f()',
    'void g()',
    'namespace n',
    '{',
    '}',
    '\n',
    '\n\n',
    ' ',
    ';',
    '// c\n',
    '"',
    '😀',
    '汉',
    'x'.repeat(30),
  );
  const files = fc.record({
    path: fc.constantFrom('a.kt', 'a.java', 'a.cpp', 'a.xml', 'a.py'),
    text: fc.array(tokens, { size: 'medium' }).map((parts) => `word ${parts.join('')}`),
    maxChunkChars: fc.integer({ min: 5, max: 80 }),
  });
  const squeezed = (text) => text.replaceAll(/\s/g, '');
  const isSplitWell = async (file) => {
    const { chunks } = await splitFile(file);
    const isInPlace = ({ text, startLine, endLine }) =>
      text.length <= file.maxChunkChars &&
      text.isWellFormed() &&
      file.text
        .split('\n')
        .slice(startLine - 1, endLine)
        .join('\n')
        .includes(text);
    return (
      chunks.every(isInPlace) && squeezed(chunks.map(({ text }) => text).join('')) === squeezed(file.text)
    );
  };
  await t.resolves(fc.assert(fc.asyncProperty(files, isSplitWell), { seed: 9, numRuns: 150 }));
});

t.test('a Java frame is read back as it was written', async (t) => {
  const [lower, upper] = [fc.stringMatching(/^[a-z]{1,5}\d?$/), fc.stringMatching(/^[A-Z][a-z]{1,5}$/)];
  const frames = fc.tuple(
    fc.array(lower, { maxLength: 4 }),
    fc.array(upper, { minLength: 1, maxLength: 3 }),
    lower,
    fc.integer({ min: 1, max: 99_999 }),
  );
  const isReadBack = ([packages, classes, method, line]) => {
    const fileName = `${classes[0]}.java`;
    const frame = `\tat ${[...packages, classes.join('$'), method].join('.')}(${fileName}:${line})`;
    assert.deepEqual(referencesIn(frame), [{ path: [...packages, ...classes, method], fileName, line }]);
  };
  t.doesNotThrow(() => fc.assert(fc.property(frames, isReadBack), { seed: 9 }));
});

const FILLERS = [
  '',
  '// A note, 注释 😀.',
  `// ${API_KEY}`,
  `/*\n-----BEGIN PRIVATE KEY-----\n${KEY_LINE}\n-----END PRIVATE KEY-----\n*/`,
  `/* password =\n  "${KEY_LINE}" */`,
  `/* Authorization: Bearer\n  ${KEY_LINE} */`,
];
const LANGUAGES = {
  'A.java': { head: 'package p.q;\nclass A {', member: (name) => `void ${name}() {\n  work();\n}` },
  'A.kt': { head: 'package p.q\nclass A {', member: (name) => `fun ${name}() {\n  work()\n}` },
  'A.cpp': {
    head: 'namespace p::q {\nstruct A {',
    member: (name) => `int* ${name}() {\n  return work();\n}`,
    tail: ';}',
  },
};

t.test('each declaration is found on its line, whatever is redacted above it', async (t) => {
  const classes = [
    fc.constantFrom(...Object.keys(LANGUAGES)),
    fc.array(fc.constantFrom(...FILLERS), { minLength: 1, maxLength: 6 }),
    fc.integer({ min: 60, max: 400 }),
  ];
  async function isFound(path, fillers, maxChunkChars) {
    const { head, member, tail = '' } = LANGUAGES[path];
    const text = [
      head,
      ...fillers.flatMap((filler, index) => [filler, member(`m${index}`)]),
      `}${tail}`,
    ].join('\n');
    const lineOf = (name) => 1 + text.split('\n').findIndex((line) => line.includes(`${name}()`));
    const { chunks } = await splitFile({ path, text, maxChunkChars });
    assert.deepEqual(
      chunks
        .filter(({ symbolLine }) => symbolLine)
        .map(({ qualified, symbolLine }) => [qualified, symbolLine]),
      [['p.q.A', 2], ...fillers.map((_, index) => [`p.q.A.m${index}`, lineOf(`m${index}`)])],
    );
    assert.doesNotMatch(JSON.stringify(chunks), new RegExp(API_KEY, 'i'));
  }
  await t.resolves(fc.assert(fc.asyncProperty(...classes, isFound), { seed: 9, numRuns: 90 }));
});

t.test('declarations nest by their indentation where no grammar can read them', async (t) => {
  const declared = async (path, text) =>
    (await splitFile({ path, text, maxChunkChars: 2200 })).chunks.flatMap(({ qualified, symbolLine }) =>
      symbolLine ? `${qualified}:${symbolLine}` : [],
    );
  const broken = SAMPLE_APP['app/src/MainActivity.kt'].replace('private val apiKey', '寡嫡 差膏 val apiKey');
  const marks = { '': 'activity', '.onCreate': 'onCreate', '.newIntent': 'companion' };
  t.strictSame(
    await declared('a.kt', broken),
    Object.entries(marks).map(
      ([member, mark]) => `com.example.shop.MainActivity${member}:${placeOf(mark).split(':')[1]}`,
    ),
  );
  t.strictSame(await declared('a.py', 'class A:\n  def b():\n    def c(): 1\n  def d(): 1\ndef e(): 1'), [
    'A:1',
    'A.b:2',
    'A.b.c:3',
    'A.d:4',
    'e:5',
  ]);
});

t.test('an identifier breaks into the words that it was made of, in every style', async (t) => {
  const capital = (word) => word[0].toUpperCase() + word.slice(1);
  const styles = fc.constantFrom(
    (words) => words.map((word, index) => (index ? capital(word) : word)).join(''),
    (words) => words.map((word, index) => (index % 2 ? capital(word) : word.toUpperCase())).join(''),
    (words) => words.join('_').toUpperCase(),
    (words) => words.join('::'),
  );
  const wordLists = fc.uniqueArray(fc.stringMatching(/^[a-zéя]{2,7}$/), { minLength: 1, maxLength: 6 });
  const isBroken = (words, style) => assert.deepEqual(queryWords(style(words)), words);
  t.doesNotThrow(() => fc.assert(fc.property(wordLists, styles, isBroken), { seed: 9 }));
});

t.test('any stretch of Chinese finds the text that it is from', async (t) => {
  const han = fc.string({ unit: fc.constantFrom(...'主线程等待磁盘𠮷'), maxLength: 6 });
  const isFound = (before, wanted, after) => {
    const [held, asked] = [indexWords(`gc${before}${wanted}${after}。`), queryWords(wanted)];
    return asked.length > 0 && asked.every((word) => held.includes(word));
  };
  t.doesNotThrow(() => fc.assert(fc.property(han, han.filter(Boolean), han, isFound), { seed: 9 }));
});

t.test('any text is found by itself, and no word can break out of a tsquery', async (t) => {
  const isSafe = (text) => {
    const held = indexWords(text);
    return (
      queryWords(text).every((word) => held.includes(word)) &&
      held.every((word) => /^[^\s'\\\0]+$/.test(word))
    );
  };
  const texts = fc.oneof(fc.string({ unit: 'binary' }), fc.string());
  t.doesNotThrow(() => fc.assert(fc.property(texts, isSafe), { seed: 9, numRuns: 500 }));
});

t.test('a private name or literal is withheld however it is set, and the words around it stay', async (t) => {
  const secrets = fc.oneof(
    fc.stringMatching(/^[a-z]{3,6}(_|-|[A-Z]|\d)[a-z]{3,6}$/).map((name) => [name, `val x = y->${name};`]),
    fc.stringMatching(/^[a-z]{8,12}( [a-z]{2,5}){0,2}$/).map((words) => [words, `log("\\n${words}")`]),
  );
  const settings = fc.constantFrom(
    [' ', ' '],
    ['`', '`'],
    [' __', '__ '],
    [' --', '\n'],
    ['\\n', '\\t'],
    ['汉', '字'],
  );
  function isWithheld([secret, source], [before, after], isShouted) {
    const [hiding, sparing] = [new PrivateText(() => false), new PrivateText((text) => text === secret)];
    for (const known of [hiding, sparing]) known.add(source);
    const around = (middle) => `It is${before}${middle}${after}I think.`;
    assert.equal(hiding.withhold(around(isShouted ? secret.toUpperCase() : secret)), around('[withheld]'));
    assert.equal(sparing.withhold(around(secret)), around(secret));
  }
  t.doesNotThrow(() =>
    fc.assert(fc.property(secrets, settings, fc.boolean(), isWithheld), { seed: 9, numRuns: 300 }),
  );
});
