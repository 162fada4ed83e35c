import assert from 'node:assert/strict';
import { posix, win32 } from 'node:path';
import { setImmediate as tick } from 'node:timers/promises';
import fc from 'fast-check';
import protobuf from 'protobufjs/minimal.js';
import { Scheduler } from '../dist/services/analysis/engine/scheduler.js';
import { PacketBoundaries } from '../dist/services/analysis/engine/trace-file.js';
import { evaluate } from '../dist/services/analysis/skills/expression.js';
import { matchIntent } from '../dist/services/analysis/skills/intent.js';
import { pathProblem, portablePath } from '../dist/services/analysis/skills/packs/paths.js';
import { holds, renderValue } from '../dist/services/analysis/skills/template.js';
import t from './support/tap.js';

const SEEDED = { seed: 3, numRuns: 500 };
const NAMES = { n: 3, text: 'abc', nothing: null, rows: [{ v: 1 }, { v: 5 }], wide: '1700000000000000001' };
const lookup = (name) => (Object.hasOwn(NAMES, name) ? NAMES[name] : undefined);

t.test('expressions mean what they mean in JavaScript', async (t) => {
  const { expression } = fc.letrec((tie) => ({
    expression: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom(
        'n',
        '2',
        '0',
        'text',
        "'b'",
        'nothing',
        'true',
        'rows.length',
        'rows[1].v',
        'rows[7]?.v.w',
        "text.startsWith('a')",
      ),
      fc
        .tuple(
          tie('expression'),
          fc.constantFrom(...'+ - * / % < <= > >= == != === !== && || ??'.split(' ')),
          tie('expression'),
        )
        .map((parts) => `(${parts.join(' ')})`),
      fc
        .tuple(fc.constantFrom('!', '-', 'typeof ', 'Boolean', 'Math.abs'), tie('expression'))
        .map(([prefix, operand]) => `${prefix}(${operand})`),
      fc
        .tuple(tie('expression'), tie('expression'), tie('expression'))
        .map(([a, b, c]) => `(${a} ? ${b} : ${c})`),
      tie('expression').map(
        (limit) => `rows.filter(row => row.v > ${limit}).reduce((total, row) => total + row.v, 0)`,
      ),
    ),
  }));
  const byJavaScript = (source) =>
    new Function(...Object.keys(NAMES), `return ${source}`)(...Object.values(NAMES));
  t.doesNotThrow(() =>
    fc.assert(
      fc.property(expression, (source) => Object.is(evaluate(source, lookup), byJavaScript(source))),
      SEEDED,
    ),
  );
  t.equal(renderValue('${wide + 1}', lookup), '1700000000000000002', 'but wide integers stay exact');
  t.ok(holds("wide > '1700000000000000000' and ${absent|4} = 4", lookup));
});

t.test('no expression reaches a global, a prototype or a function', async (t) => {
  const start = fc.constantFrom(
    'rows',
    'text',
    'n',
    'globalThis',
    'process',
    'this',
    'Math',
    'Boolean',
    '[]',
    '(() => 1)',
  );
  const step = fc.constantFrom(
    '.constructor',
    '.__proto__',
    "['proto' + 'type']",
    '.map',
    '.call(rows)',
    '("return process")',
    '()',
    '[0]',
    '.map(x => x.constructor)',
    '.filter(Boolean)',
  );
  const isData = (value) =>
    Array.isArray(value)
      ? value !== Array.prototype && value.every(isData)
      : Object(value) !== value || NAMES.rows.includes(value);
  const property = fc.property(start, fc.array(step, { maxLength: 4 }), (first, steps) =>
    isData(renderValue(`\${${first}${steps.join('')}}`, lookup)),
  );
  t.doesNotThrow(() => fc.assert(property, { ...SEEDED, numRuns: 3000 }));
  for (const source of [
    'n = 4',
    'rows.push(1)',
    'new Date()',
    'import("node:fs")',
    '`${n}`',
    '/a/',
    '1) + (2',
    'text.repeat(9)',
  ]) {
    t.throws(() => evaluate(source, lookup), undefined, source);
  }
  const twenty = `[${Array(20).fill(0)}]`;
  t.throws(() => evaluate(`${`${twenty}.map(x => `.repeat(9)}1${')'.repeat(9)}`, lookup), /too costly/);
  t.throws(() => evaluate(`${twenty}.reduce(s => s + s + s + s, 'x')`, lookup), /too long/);
});

t.test('whatever is put together, an expression gives only data, and changes nothing', async (t) => {
  const key = fc.constantFrom(
    ...[Object.prototype, Array.prototype, String.prototype, Function.prototype].flatMap(
      Object.getOwnPropertyNames,
    ),
    'prototype',
    'v',
    'map',
    'reduce',
    'filter',
  );
  const global = fc.constantFrom(
    ...Object.getOwnPropertyNames(globalThis).filter((name) => /^\w+$/.test(name)),
  );
  const { expression } = fc.letrec((tie) => {
    const inner = tie('expression');
    const form = (parts, write) => fc.tuple(...parts).map((values) => write(...values));
    return {
      expression: fc.oneof(
        { maxDepth: 3 },
        fc.oneof(fc.constantFrom('rows', 'rows[0]', 'text', 'n', 'x', '[]'), global),
        form([inner, key], (target, name) => `${target}?.${name}`),
        form([inner, key], (target, name) => `${target}[['${name}'][0]]`),
        form([inner, key, inner], (target, name, argument) => `${target}.${name}(${argument})`),
        form([key, inner], (name, body) => `rows.${name}(x => ${body})`),
        form([inner], (body) => `rows.map((a, b, x) => ${body})`),
        form([inner, inner], (a, b) => `[${a}, ${b}]`),
      ),
    };
  });
  const isData = (value) =>
    Array.isArray(value)
      ? value !== Array.prototype && value.every(isData)
      : Object(value) !== value || NAMES.rows.includes(value);
  const before = structuredClone(NAMES);
  let withValues = 0;
  const property = fc.property(expression, (source) => {
    const value = renderValue(`\${(${source})}`, lookup);
    if (value !== undefined) withValues++;
    assert(isData(value));
    assert.deepEqual(NAMES, before);
  });
  t.doesNotThrow(() => fc.assert(property, { ...SEEDED, numRuns: 3000 }));
  t.ok(withValues > 500, 'and that is not because they all fail');
});

t.test('a condition always ends, after bounded work and with a result that can be written out', async (t) => {
  // Each multiplies the work or the size of what it wraps.
  const multipliers = [
    (inner) => `many.map(x => ${inner})`,
    (inner) => `many.filter(x => [${inner}]).length`,
    (inner) => `many.reduce(a => [a, a], ${inner})`,
    (inner) => `many.reduce(a => [a], ${inner})`,
    (inner) => `many.slice(0, 16).reduce(s => s + s, typeof (${inner})).toUpperCase()`,
    (inner) => `[${inner}].map(f => many.map(x => f))`,
  ];
  const many = Array(60).fill(0);
  const property = fc.property(
    fc.array(fc.constantFrom(...multipliers), { minLength: 1, maxLength: 8 }),
    (wrappers) => {
      let reads = 0;
      const counting = (name) => {
        // Ends the run if the interpreter does not.
        if (++reads > 2_000_000) throw new Error('unbounded');
        return name === 'many' ? many : 1;
      };
      const value = renderValue(`\${${wrappers.reduce((inner, wrap) => wrap(inner), 'one')}}`, counting);
      assert(reads <= 2_000_000);
      assert((JSON.stringify(value) ?? '').length < 50_000_000);
    },
  );
  t.doesNotThrow(() => fc.assert(property, { ...SEEDED, numRuns: 20 }));
  t.throws(() => evaluate('many.slice(0, 30).reduce(a => [a, a], 0)', () => many), /too costly/);

  const piece = fc.constantFrom(
    "'",
    '"',
    '${n}',
    '${',
    '}',
    '\\',
    '(',
    '[',
    '!',
    'x => ',
    ' AND ',
    '=',
    'n',
    '/*',
  );
  const repeated = fc
    .tuple(piece, fc.integer({ min: 1, max: 3000 }))
    .map(([text, times]) => text.repeat(times));
  const anyText = fc.property(fc.array(fc.oneof(piece, repeated), { maxLength: 4 }), (pieces) => {
    assert.equal(typeof holds(pieces.join(''), lookup), 'boolean');
  });
  t.doesNotThrow(() => fc.assert(anyText, { ...SEEDED, numRuns: 200 }));
  t.notOk(holds(`'${'${n}'.repeat(200)}`, lookup), 'a string that is never closed');
});

t.test('a question matches the Skills whose keywords it holds, whatever their order', async (t) => {
  const words = ['launch', 'frame', 'binder', 'heap', '启动', '内存', 'gc'];
  const skillsOf = (lists) =>
    lists.map((keywords, index) => ({ name: `s${index}`, steps: [{}], triggers: { keywords } }));
  const property = fc.property(fc.array(fc.subarray(words)), fc.shuffledSubarray(words), (lists, asked) => {
    const skills = skillsOf(lists);
    const ranked = (given) =>
      matchIntent(`Why: ${asked.join(', ').toUpperCase()}?`, given).map(({ skill, score }) => [
        skill.name,
        score,
      ]);
    const shared = skills.map(({ name, triggers }) => [
      name,
      triggers.keywords.filter((word) => asked.includes(word)).length,
    ]);
    const matches = ranked(skills);
    assert.deepEqual(new Map(matches), new Map(shared.filter(([, count]) => count > 0)));
    assert(matches.every(([, score], index) => index === 0 || score <= matches[index - 1][1]));
    assert.deepEqual(ranked(skills.toReversed()), matches);
  });
  t.doesNotThrow(() => fc.assert(property, { ...SEEDED, numRuns: 200 }));
});

t.test('a path that a pack may have stays inside it, on any system', async (t) => {
  const piece = fc.constantFrom('docs/', 'docs\\', '..', '../', '..\\', '.', '/', '\\', 'C:', 'a', 'a/', ' ');
  let accepted = 0;
  const property = fc.property(
    fc.constantFrom('docs/', ''),
    fc.array(piece, { maxLength: 5 }),
    (start, pieces) => {
      const given = `${start}${pieces.join('')}a`;
      if (pathProblem(portablePath(given))) return;
      accepted++;
      assert(posix.resolve('/pack', portablePath(given)).startsWith('/pack/docs/'));
      assert(win32.resolve('C:\\pack', given).startsWith('C:\\pack\\docs\\'));
    },
  );
  t.doesNotThrow(() => fc.assert(property, { ...SEEDED, numRuns: 2000 }));
  t.ok(accepted > 100);
});

t.test('a cut is noticed unless it falls between packets, however the file is chunked', async (t) => {
  const property = fc.property(
    fc.array(fc.nat(300), { minLength: 1 }),
    fc.nat(),
    fc.integer({ min: 1, max: 200 }),
    (sizes, cutSeed, chunkSize) => {
      const packets = sizes.map((size) =>
        protobuf.Writer.create().uint32(0x0a).bytes(Buffer.alloc(size, 0x8a)).finish(),
      );
      const ends = packets.map((_, index) => Buffer.concat(packets.slice(0, index + 1)).length);
      for (const cut of [1 + (cutSeed % ends.at(-1)), ends[cutSeed % ends.length]]) {
        const file = Buffer.concat(packets).subarray(0, cut);
        const boundaries = new PacketBoundaries();
        for (let offset = 0; offset < cut; offset += chunkSize)
          boundaries.follow(file.subarray(offset, offset + chunkSize));
        assert.equal(boundaries.insidePacket, !ends.includes(cut));
      }
    },
  );
  t.doesNotThrow(() => fc.assert(property, SEEDED));
});

t.test('the scheduler runs all work, within its threads and its memory', async (t) => {
  const BUDGET = 100;
  const job = fc.record({ tenantId: fc.constantFrom('a', 'b', 'c'), trace: fc.nat(5), ticks: fc.nat(4) });
  const property = fc.asyncProperty(fc.array(job, { maxLength: 30 }), async (jobs) => {
    const threads = [0, 1, 2].map(() => ({
      residents: new Map(),
      evict(keys) {
        for (const key of keys) this.residents.delete(key);
      },
    }));
    const scheduler = new Scheduler(threads, BUDGET);
    const running = new Map();
    const run = async ({ tenantId, trace, ticks }) => {
      const claim = { tenantId, key: tenantId + trace, bytes: [10, 10, 20, 30, 60, BUDGET][trace] };
      const thread = await scheduler.acquire(claim);
      assert(!running.has(thread));
      running.set(thread, tenantId);
      assert(scheduler.committedBytes <= BUDGET);
      assert(
        [...running.values()].filter((tenant) => tenant === tenantId).length <= 2,
        'a tenant never takes the spare',
      );
      for (let count = 0; count < ticks; count++) await tick();
      thread.residents.set(claim.key, { bytes: claim.bytes / 2, loadMs: 1, lastUsed: performance.now() });
      running.delete(thread);
      scheduler.release(thread);
    };
    await Promise.all(jobs.map(run));
  });
  await t.resolves(fc.assert(property, { ...SEEDED, numRuns: 200 }));
});
