import assert from 'node:assert/strict';
import fc from 'fast-check';
import { evaluate } from '../../dist/services/analysis/skills/expression.js';
import { holds, renderValue } from '../../dist/services/analysis/skills/template.js';
import t from '../support/tap.js';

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
