// Expected names follow from how each mapping was written, by the rules of R8's doc/retrace.md.
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { originalName } from '../../dist/services/mappings/core/names.js';
import { parseMapping, readMapping } from '../../dist/services/mappings/core/read.js';
import { Retracer } from '../../dist/services/mappings/core/retrace.js';
import { zipOf } from '../support/gates.js';
import { HEADER, shopMapping } from '../support/mappings.js';
import t from '../support/tap.js';

const parse = (text) => parseMapping([Buffer.from(text)]);
const SYNTHESIZED = '# {"id":"com.android.tools.r8.synthesized"}';

const mapping = await parse(`${HEADER}shop.Cart -> a.a:
# {"id":"sourceFile","fileName":"Basket.kt"}
    java.util.List items -> a
    1:3:void add(shop.Item):10:12 -> a
    4:5:int shop.Item.price():7:8 -> a
    4:5:void add(shop.Item):13 -> a
    6:9:void remove(int):40:40 -> a
    1:2:void clear(boolean,long):50:51 -> b
      # {"id":"com.android.tools.r8.residualsignature","signature":"(J)V"}
    1:1:int shop.MathKt.round(float):3:3 -> c
    0:5:void empty():60:60 -> d
shop.Item -> b:
    1:1:void <init>():2:2 -> <init>
shop.Cart$$ExternalSyntheticLambda0 -> a.c:
${SYNTHESIZED}
    shop.Cart shop.Cart$$InternalSyntheticLambda$1$9f3c$0.f$0 -> a
    1:2:void shop.Cart.lambda$add$0():11:11 -> run
    1:2:void run():0 -> run
      ${SYNTHESIZED}
shop.Cart$$ExternalSyntheticOutline0 -> a.d:
    1:2:int a.Cart$$ExternalSyntheticOutline0.m(int):0:0 -> a
      ${SYNTHESIZED}
      # {"id":"com.android.tools.r8.outline"}
shop.Save -> a.e:
    int $r8$classId -> a
    1:1:void shop.Load.run():5:5 -> run
    2:2:void run():9:9 -> run
`);

const NAMES = [
  [
    'a line in a range',
    'slice',
    'at void a.a.a(b)(SourceFile:2)',
    'at void shop.Cart.add(shop.Item)(Basket.kt:11)',
  ],
  ['inlined code', 'slice', 'at void a.a.a(b)(SourceFile:5)', 'at int shop.Item.price()(Item.java:8)'],
  ['a range of one line', 'slice', 'at void a.a.a(int)(:8)', 'at void shop.Cart.remove(int)(Basket.kt:40)'],
  ['no line', 'slice', 'at void a.a.a(b)(:-1)', 'at void shop.Cart.add(shop.Item)(Basket.kt:-1)'],
  ['the first instruction', 'slice', 'at void a.a.d()(:0)', 'at void shop.Cart.empty()(Basket.kt:60)'],
  [
    'any text as the file',
    'slice',
    'at void a.a.a(b)(:app@1.2 (40-7):3)',
    'at void shop.Cart.add(shop.Item)(Basket.kt:12)',
  ],
  [
    'an overload, by its parameters',
    'slice',
    'JIT compiling void a.a.a(int) (kind=Osr)',
    'JIT compiling void shop.Cart.remove(int) (kind=Osr)',
  ],
  ['a removed parameter', 'slice', 'a.a.b: (J)V', 'shop.Cart.clear: (ZJ)V'],
  ['a moved method', 'slice', 'at int a.a.c(float)(:1)', 'at int shop.MathKt.round(float)(Math.kt:3)'],
  [
    "the platform's method",
    'slice',
    'at void android.os.Foo.put(b[])(Foo.java:9)',
    'at void android.os.Foo.put(shop.Item[])(Foo.java:9)',
  ],
  ['a loaded class', 'slice', '[La/a;', '[Lshop/Cart;'],
  ['a class with no package', 'slice', 'VerifyClass b', 'VerifyClass shop.Item'],
  ['a word that is also a class', 'slice', 'plan b', 'plan b'],
  ['a callback', 'slice', 'android.os.Handler: a.a', 'android.os.Handler: shop.Cart'],
  ['a callback of a merged class', 'slice', 'android.os.Handler: a.e', 'android.os.Handler: shop.Save|…'],
  ['overloads with nothing to tell them apart', 'frame', 'a.a.a', 'shop.Cart.add|shop.Cart.remove'],
  ['methods of merged classes', 'frame', 'a.e.run', 'shop.Load.run|shop.Save.run'],
  ['a lambda inlined into its synthesized class', 'frame', 'a.c.run', 'shop.Cart.lambda$add$0'],
  ['an outline', 'frame', 'a.d.a', 'shop.Cart$$ExternalSyntheticOutline0.m'],
  ['a method that kept its name', 'frame', 'a.a.toString', 'shop.Cart.toString'],
  ['a method that the class lacks', 'frame', 'a.a.k', 'a.a.k'],
  ['a field', 'field', 'a.a.a', 'shop.Cart.items'],
  ['a field that kept a short name', 'field', 'a.a.id', 'shop.Cart.id'],
  ["a lambda's field", 'field', 'a.c.a', 'shop.Cart$$ExternalSyntheticLambda0.f$0'],
  ['static fields', 'class', 'java.lang.Class<a.a[]>', 'java.lang.Class<shop.Cart[]>'],
  ['an object of a merged class', 'class', 'a.e', 'shop.Save|…'],
];

t.test('names', async (t) => {
  for (const [what, kind, built, original] of NAMES)
    t.equal(originalName(kind, built, new Retracer(mapping)), original, what);
});

t.test('whatever was written is read, in any chunks and with any line ends', async (t) => {
  const word = fc.stringMatching(/^[A-Za-zé名][A-Za-z0-9é名_$-]{2,8}$/);
  const line = fc.integer({ min: 1, max: 60_000 });
  const method = fc.record({
    name: word,
    from: line,
    length: fc.nat(20),
    inlined: fc.option(fc.tuple(word, line)),
  });
  const classes = fc.array(fc.tuple(word, fc.array(method, { maxLength: 6 })), {
    minLength: 1,
    maxLength: 60,
  });
  const ends = fc.constantFrom('\n', '\r\n', '\r');
  const property = fc.asyncProperty(
    classes,
    ends,
    fc.integer({ min: 7, max: 4000 }),
    async (all, end, size) => {
      const [lines, expected] = [[], []];
      all.forEach(([name, methods], index) => {
        const [owner, built] = [`shop${index}.${name}`, `c${index}.a`];
        lines.push(`${owner} -> ${built}:`, `# ${'Enough to fill several blocks. '.repeat(30)}`);
        let first = 1;
        for (const { name: member, from, length, inlined } of methods) {
          const range = `    ${first}:${first + length}:void`;
          if (inlined) lines.push(`${range} lib.Util.${inlined[0]}():${inlined[1]}:${inlined[1]} -> a`);
          lines.push(`${range} ${member}():${from}${inlined ? '' : `:${from + length}`} -> a`);
          const original = inlined
            ? [`lib.Util.${inlined[0]}`, inlined[1]]
            : [`${owner}.${member}`, from + length];
          expected.push([{ owner: built, name: 'a', line: first + length }, original]);
          first += length + 1;
        }
      });
      const bytes = Buffer.from(lines.join(end));
      const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
        bytes.subarray(at * size, (at + 1) * size),
      );
      const retracer = new Retracer(await parseMapping(chunks));
      return expected.every(([built, [name, number]]) => {
        const found = retracer.method(built);
        return found.name === name && found.place.line === number;
      });
    },
  );
  await t.resolves(fc.assert(property, { seed: 1, numRuns: 60 }));
});

t.test('a damaged file is read or refused, and never fails otherwise', async (t) => {
  const text = shopMapping();
  const damage = fc.tuple(
    fc.nat(text.length),
    fc.nat(30),
    fc.string({ unit: fc.constantFrom(...'->:(). \n#0a') }),
  );
  const property = fc.asyncProperty(damage, async ([at, cut, added]) => {
    const read = await parse(text.slice(0, at) + added + text.slice(at + cut)).catch((error) => error);
    if (read instanceof Error) return read.code === 'invalid_mapping';
    return NAMES.every(([, kind, name]) => typeof originalName(kind, name, new Retracer(read)) === 'string');
  });
  await t.resolves(fc.assert(property, { seed: 2, numRuns: 300 }));
});

t.test('files as people save them', async (t) => {
  const text = shopMapping();
  const files = {
    marked: `\uFEFF${text}`,
    wide: Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
    gzipped: gzipSync(text),
    zipped: await zipOf({ 'release/mapping.txt': text }),
    unindented: text.replaceAll(/^ +/gm, ''),
  };
  const folder = t.testdir(files);
  for (const name of Object.keys(files)) {
    const retracer = new Retracer(await readMapping(join(folder, name)));
    t.equal(originalName('frame', 'a.b.a', retracer), 'com.example.shop.Prices.refresh', name);
  }
});

t.test('refusals name their cause', async (t) => {
  const refused = (reading, message) => t.rejects(reading, { code: 'invalid_mapping', message });
  await refused(parse(''), /no R8 or ProGuard mapping/);
  await refused(parse('shop.Cart\nshop.Cart: void add()\n'), /no R8 or ProGuard mapping/);
  await refused(parse('shop.Cart -> a:\n    1:2:void add('), /Line 2 .* cut short/);
  await refused(parse('shop.Cart -> a:\nshop.Item -> a:\n'), /two builds are joined/);
  await refused(parse(`shop.Cart -> a:\n${'x'.repeat(2 ** 20 + 1)}`), /Line 2 has over/);
  await refused(parseMapping([{ length: 2 ** 30 + 1 }]), /larger than/);
});
