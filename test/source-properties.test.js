import assert from 'node:assert/strict';
import fc from 'fast-check';
import t from 'tap';
import { indexWords, queryWords, referencesIn } from '../dist/services/analysis/source/index.js';
import { splitFile } from '../dist/services/analysis/source/split.js';
import { API_KEY, KEY_LINE } from './support/sample-app.js';

t.test('any text is split with nothing lost, and each chunk is on the lines that it names', async (t) => {
  const tokens = fc.constantFrom('class A', 'fun f()', 'void g()', 'namespace n', '{', '}', '\n', '\n\n', ' ', ';', '// c\n', '"', '😀', '汉', 'x'.repeat(30));
  const files = fc.record({
    path: fc.constantFrom('a.kt', 'a.java', 'a.cpp', 'a.xml'),
    text: fc.array(tokens, { size: 'medium' }).map((parts) => `word ${parts.join('')}`),
    maxChunkChars: fc.integer({ min: 5, max: 80 }),
  });
  const squeezed = (text) => text.replaceAll(/\s/g, '');
  const isSplitWell = async (file) => {
    const { chunks } = await splitFile(file);
    const isInPlace = ({ text, startLine, endLine }) =>
      text.length <= file.maxChunkChars && text.isWellFormed() && file.text.split('\n').slice(startLine - 1, endLine).join('\n').includes(text);
    return chunks.every(isInPlace) && squeezed(chunks.map(({ text }) => text).join('')) === squeezed(file.text);
  };
  await t.resolves(fc.assert(fc.asyncProperty(files, isSplitWell), { seed: 9, numRuns: 150 }));
});

t.test('a Java frame is read back as it was written', async (t) => {
  const [lower, upper] = [fc.stringMatching(/^[a-z]{1,5}\d?$/), fc.stringMatching(/^[A-Z][a-z]{1,5}$/)];
  const frames = fc.tuple(fc.array(lower, { maxLength: 4 }), fc.array(upper, { minLength: 1, maxLength: 3 }), lower, fc.integer({ min: 1, max: 99_999 }));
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
  'A.cpp': { head: 'namespace p::q {\nstruct A {', member: (name) => `int* ${name}() {\n  return work();\n}`, tail: ';}' },
};

t.test('each declaration is found on its line, whatever is redacted above it', async (t) => {
  const classes = [
    fc.constantFrom(...Object.keys(LANGUAGES)),
    fc.array(fc.constantFrom(...FILLERS), { minLength: 1, maxLength: 6 }),
    fc.integer({ min: 60, max: 400 }),
  ];
  async function isFound(path, fillers, maxChunkChars) {
    const { head, member, tail = '' } = LANGUAGES[path];
    const text = [head, ...fillers.flatMap((filler, index) => [filler, member(`m${index}`)]), `}${tail}`].join('\n');
    const lineOf = (name) => 1 + text.split('\n').findIndex((line) => line.includes(`${name}()`));
    const { chunks } = await splitFile({ path, text, maxChunkChars });
    assert.deepEqual(
      chunks.filter(({ symbolLine }) => symbolLine).map(({ qualified, symbolLine }) => [qualified, symbolLine]),
      [['p.q.A', 2], ...fillers.map((_, index) => [`p.q.A.m${index}`, lineOf(`m${index}`)])],
    );
    assert.doesNotMatch(JSON.stringify(chunks), new RegExp(API_KEY, 'i'));
  }
  await t.resolves(fc.assert(fc.asyncProperty(...classes, isFound), { seed: 9, numRuns: 90 }));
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
    return queryWords(text).every((word) => held.includes(word)) && held.every((word) => /^[^\s'\\\0]+$/.test(word));
  };
  const texts = fc.oneof(fc.string({ unit: 'binary' }), fc.string());
  t.doesNotThrow(() => fc.assert(fc.property(texts, isSafe), { seed: 9, numRuns: 500 }));
});
