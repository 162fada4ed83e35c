import assert from 'node:assert/strict';
import { join } from 'node:path';
import { CODEBASES, scratchFolder, writeTree } from '../test/support/source-trees.js';
import { healthTimesDuring, median, report, timed } from './measure.js';

const SMALL = Number(process.env.BENCH_FILES ?? 1000);
const SEARCHES = 60;
const root = scratchFolder();

export const knowledgeSettings = { SMARTPERFETTO_CODEBASE_ROOTS: root };

const SYLLABLES = [...'bdfgklmnprstvz'].flatMap((first) => [...'aeiou'].map((second) => first + second));
const VOCABULARY = SYLLABLES.flatMap((first) => SYLLABLES.map((second) => first + second));
const capital = (word) => word[0].toUpperCase() + word.slice(1);

/** Draws words by Zipf's law, as they occur in real code: a few are in most files, and most are rare. */
function wordsFrom(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return VOCABULARY[Math.floor(VOCABULARY.length ** (state / 2 ** 32)) - 1];
  };
}

const LANGUAGES = [
  ['kt', (type) => `package com.example\n\nclass ${type} {`, (name) => `fun ${name}(count: Int)`, '}'],
  ['java', (type) => `package com.example;\n\nclass ${type} {`, (name) => `void ${name}(int count)`, '}'],
  ['cpp', (type) => `#include <vector>\n\nstruct ${type} {`, (name) => `void ${name}(int count)`, '};'],
];

/** A class of four methods, the same for one index in a tree of any size. */
function sourceFile(index) {
  const word = wordsFrom(index);
  const name = () => word() + capital(word());
  const [extension, head, signature, tail] = LANGUAGES[index % LANGUAGES.length];
  const type = `${capital(name())}${index}`;
  const call = () => `    ${name()}.${name()}(count, "${word()} ${word()}");`;
  const method = (own) =>
    `  // ${word()} ${word()} ${word()}\n  ${signature(own)} {\n${call()}\n${call()}\n${call()}\n  }\n`;
  const methods = Array.from({ length: 4 }, name);
  return {
    path: `module${index % 50}/${type}.${extension}`,
    text: [head(type), ...methods.map(method), tail].join('\n'),
    frame: `${type}.${methods[0]}`,
  };
}

const QUERIES = {
  'a class and method': (index) => sourceFile(index % SMALL).frame,
  'three words as they come': (index) => Array.from({ length: 3 }, wordsFrom(-index)).join(' '),
  'the three commonest words': () => VOCABULARY.slice(0, 3).join(' '),
};

async function measure(server, count) {
  const files = Array.from({ length: count }, (_, index) => sourceFile(index));
  const rootPath = writeTree(
    join(root, `${count}`),
    Object.fromEntries(files.map(({ path, text }) => [path, text])),
  );
  const { codebaseId } = (await server.client.post(`${CODEBASES}/register`, { rootPath })).codebase;
  const url = `${CODEBASES}/${codebaseId}`;
  let indexMs;
  const health = await healthTimesDuring(server.url, async () => {
    indexMs = await timed(async () => {
      assert.equal((await server.client.post(`${url}/reindex`, {})).result.filesProcessed, count);
    });
  });

  const searchMs = {};
  for (const [kind, queryOf] of Object.entries(QUERIES)) {
    const times = [];
    for (let index = 0; index < SEARCHES; index++) {
      const request = { query: queryOf(index), codebaseIds: [codebaseId] };
      times.push(
        await timed(async () =>
          assert((await server.client.post('/api/rag/search', request)).result.results.length > 0),
        ),
      );
    }
    searchMs[kind] = median(times);
  }
  // Each size has the database to itself.
  assert.equal((await server.delete(url)).status, 200);
  return { indexMs, searchMs, slowestHealthMs: Math.max(...health) };
}

export async function knowledge(server) {
  const large = 10 * SMALL;
  console.log(`Generated Kotlin, Java and C++ files of five chunks; a search is the median of ${SEARCHES}`);
  await measure(server, Math.ceil(SMALL / 4));
  const [few, many] = [await measure(server, SMALL), await measure(server, large)];
  report(`indexing ${SMALL} files`, few.indexMs / 1000, 's');
  report(`indexing ${large} files against ${SMALL}`, many.indexMs / few.indexMs, 'times', { atMost: 12 });
  report(`slowest /health while indexing ${large}`, many.slowestHealthMs, 'ms');
  for (const kind of Object.keys(QUERIES)) {
    report(`search for ${kind} in ${SMALL} files`, few.searchMs[kind], 'ms');
    report(`the same in ${large} against ${SMALL}`, many.searchMs[kind] / few.searchMs[kind], 'times', {
      atMost: 3,
    });
  }
}
