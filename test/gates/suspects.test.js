import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { Git } from '../../dist/cli/git/git.js';
import { Source } from '../../dist/cli/suspects/source.js';
import { nameSuspects } from '../../dist/cli/suspects/suspects.js';
import { coverage, templateOf } from '../../dist/cli/suspects/templates.js';
import { GIT_ENV, newRepository } from '../support/repositories.js';
import t from '../support/tap.js';

const MAIN = 'app/src/main/java/com/shop';
const kotlin = (body) => `package com.shop\n\n${body}\n`;
const java = (body) => `package com.shop;\n\n${body}\n`;

async function search({ folder }, from, causes, env = {}, withinMs = undefined) {
  const inquiries = causes.map((given) => {
    const cause = typeof given === 'string' ? { slice: given } : given;
    return { from, to: 'HEAD', cause: { kind: 'grew', thread: 'main', path: [cause.slice], ...cause } };
  });
  const notes = await nameSuspects(new Git({ folder, env: { ...GIT_ENV, ...env } }), inquiries, withinMs);
  return { notes, leads: inquiries.map(({ cause }) => cause.suspects) };
}

/**
 * Each case is a cause and the files of an app. A line that begins with `+` comes with the guilty commit, and one with
 * `-` goes with it. Those with `~` come with an innocent commit after it. The first lead must be the first `+` or `-`.
 */
const CASES = {
  "a traced block's body": [
    'Cart.restore',
    {
      'Cart.kt': kotlin(`class Cart {
  fun open() {
~   greet()
    trace("Cart.restore") {
      val brace = "}" // }
+     items.sortBy { it.price }
~     // Only a comment.
    }
~   wave()
  }
}`),
    },
  ],
  'between begin and end, past a nested section': [
    'warm up #',
    {
      'Warmer.java': java(`class Warmer {
  void run(int step) {
    Trace.beginSection("warm up " + step);
    try {
      Trace.beginSection("inner");
      Trace.endSection();
+     fill(step);
    } finally {
      Trace.endSection();
    }
~   rest();
  }
}`),
    },
  ],
  'a template': [
    'bind row#',
    {
      'Rows.kt': kotlin(
        'fun row(id: Int) = trace("bind row-${id + 1}") {\n+ measureAll()\n}\nfun other() = trace("bind header") {\n~ x()\n}',
      ),
    },
  ],
  'a format': [
    'decode tile # of #',
    {
      'Tiles.java': java(
        'class Tiles {\n  void go() {\n    Trace.beginSection(\n      String.format("decode tile %d of %d", a, b));\n+   scale();\n    Trace.endSection();\n  }\n}',
      ),
    },
  ],
  'a constant in a file that did not change': [
    'warm-db',
    {
      'Sections.kt': kotlin(
        'object Sections {\n  const val WARM = "warm-db"\n  const val COLD = "cold-db"\n}',
      ),
      'Store.kt': kotlin(
        'fun store() {\n  trace(Sections.COLD) {\n~   a()\n  }\n  trace(Sections.WARM) {\n+   b()\n  }\n}',
      ),
    },
  ],
  "a file's tag": [
    'Prices#refresh',
    {
      'Money.kt': kotlin(
        'private const val TAG = "Prices"\nfun money() {\n  trace("$TAG#refresh") {\n+   convert()\n  }\n~ Log.d(TAG, "Prices#refresh")\n}',
      ),
    },
  ],
  "the app's own wrapper": [
    'sync_wishlist',
    { 'Wishes.kt': kotlin('fun wishes() {\n  timed("sync_wishlist") {\n+   again()\n  }\n~ after()\n}') },
  ],
  'a method two calls away, behind an interface': [
    'Home.prepare',
    {
      'Home.kt': kotlin(
        'class Home(val banners: Banners) {\n  fun start() = trace("Home.prepare") { banners.pick() }\n}',
      ),
      'Banners.kt': kotlin('class Banners(val ranker: Ranker) {\n  fun pick() = ranker.rank()\n}'),
      'Ranker.kt': kotlin('interface Ranker {\n  fun rank()\n}'),
      'SlowRanker.kt': kotlin(
        'class SlowRanker : Ranker {\n  override fun rank() {\n+   shuffle()\n  }\n  fun unused() {\n~   x()\n  }\n}',
      ),
      'Chess.kt': kotlin('class Chess {\n  fun rank() {\n~   x()\n  }\n}'),
    },
  ],
  'a new call of old code': [
    { slice: 'Fonts.preload', kind: 'new' },
    {
      'Fonts.kt': kotlin('object Fonts {\n  fun preload() = trace("Fonts.preload") { all() }\n}'),
      'Splash.kt': kotlin('fun splash() {\n+ Fonts.preload()\n~ other()\n}'),
    },
  ],
  'a line that was removed': [
    'Search.index',
    { 'Search.kt': kotlin('fun index() = trace("Search.index") {\n- if (isIndexed) return\n  build()\n}') },
  ],
  'a composable': [
    'com.shop.ProductCard (Cards.kt:#)',
    {
      'Cards.kt': kotlin(
        '@Composable\nfun ProductCard(name: String) {\n+ Blur(name)\n}\n\n@Composable\nfun OtherCard() {\n~ Text("x")\n}',
      ),
    },
  ],
  "a lock's owner": [
    'monitor contention in com.shop.Cache$Disk.flush',
    {
      'Cache.java': java(
        'class Cache {\n  static class Disk {\n    synchronized void flush() {\n+     compact();\n    }\n  }\n  void flush() {\n~   x();\n  }\n}',
      ),
    },
  ],
  'the thread that holds a lock': [
    {
      slice: '(no slice)',
      path: ['Lock contention on a monitor lock (owner tid: #)', '(no slice)'],
      blockedOn: 'a lock held by receipt-printer',
    },
    {
      'Receipts.kt': kotlin(
        'fun receipts() {\n  thread(name = "receipt-printer-main") {\n+   render()\n  }\n}',
      ),
    },
  ],
  'an activity': [
    'performResume:com.shop.PayActivity',
    {
      'PayActivity.kt': kotlin(
        'class PayActivity : Activity() {\n  override fun onResume() {\n+   refresh()\n  }\n  override fun onStop() {\n~   x()\n  }\n}',
      ),
    },
  ],
  'a slice of the framework inside one of the app': [
    {
      slice: 'binder transaction',
      state: 'sleeping',
      path: ['Choreographer#doFrame #', 'Badge.update', 'binder transaction'],
    },
    {
      'Badge.kt': kotlin(
        'fun badge() = trace("Badge.update") {\n+ packageManager.getPackageInfo(name, 0)\n~ count++\n}',
      ),
    },
  ],
  bindApplication: [
    'bindApplication',
    {
      'ShopApp.kt': kotlin(
        'class ShopApp : Application() {\n  override fun onCreate() {\n+   Ads.start()\n  }\n}',
      ),
      'Helper.kt': kotlin(
        'class Helper : SQLiteOpenHelper() {\n  override fun onCreate() {\n~   x()\n  }\n}',
      ),
    },
  ],
  'a view in a layout': [
    { slice: 'com.maps.MapView', kind: 'new', path: ['inflate', 'com.maps.MapView'] },
    {
      '../../../res/layout/store.xml': '<FrameLayout>\n+ <com.maps.MapView />\n</FrameLayout>\n',
      '../../../res/layout/about.xml': '<FrameLayout>\n~ <TextView />\n</FrameLayout>\n',
    },
  ],
  'native code': [
    'blend layers',
    {
      '../../../cpp/blend.cpp':
        'void blend() {\n  {\n    ATRACE_NAME("blend layers");\n+   gamma();\n  }\n~ done();\n}\n',
    },
  ],
  "a library's version": [
    'Compose:recompose',
    {
      '/gradle/libs.versions.toml':
        '[versions]\n+androidxComposeBom = "2025.01.00"\n~hiltNavigationCompose = "1.2.0"\n',
    },
  ],
  'an odd name, with Windows line ends': [
    'Odd.work',
    { 'a "b"\t*[é]\n:c.kt': kotlin('fun odd() = trace("Odd.work") {\n+ more()\n}').replaceAll('\n', '\r\n') },
  ],
};

const pathOf = (name) => (name.startsWith('/') ? name.slice(1) : join(MAIN, name));
const at = (marks, text) =>
  text
    .split('\n')
    .filter((line) => !/^[-+~]/.test(line) || marks.includes(line[0]))
    .map((line) => line.replace(/^[-+~]/, ' '))
    .join('\n');
const stage = (marks, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [pathOf(name), at(marks, text)]));

const app = newRepository(t);
const everything = Object.assign({}, ...Object.values(CASES).map(([, files]) => files));
const start = app.commit({
  ...stage('-', everything),
  'app/src/main/baseline-prof.txt': 'Lcom/shop/Cart;\n',
});
const guilty = app.commit(
  { ...stage('+', everything), 'app/src/main/baseline-prof.txt': null },
  'Do more',
  'Author Two',
);
app.commit({
  ...stage('+~', everything),
  'docs/tracing.md': 'We trace Cart.restore and Only.documented.\n',
  'app/src/test/java/CartTest.kt': kotlin('fun test() = trace("Cart.restore") {\n  check()\n}'),
  'app/build/generated/Cart_Impl.kt': kotlin('fun impl() = trace("Cart.restore") {\n  made()\n}'),
});
const causes = Object.values(CASES).map(([cause]) => cause);
const found = await search(app, start, causes);

t.test('the changed line that a cause points at comes first', async (t) => {
  t.strictSame(found.notes, []);
  for (const [index, [name, [, files]]] of Object.entries(CASES).entries()) {
    const [file, text] = Object.entries(files).find(([, text]) => /^[-+]/m.test(text));
    const line = text.split('\n').findIndex((one) => /^[-+]/.test(one)) + 1;
    t.hasStrict(
      found.leads[index]?.[0],
      { commit: guilty, file: pathOf(file), line, author: 'Author Two', subject: 'Do more' },
      name,
    );
    if (!/layout|framework/.test(name)) t.equal(found.leads[index]?.length, 1, `${name}: and nothing else`);
  }
});

t.test('a lost baseline profile, and names that lead nowhere', async (t) => {
  const nowhere = [
    'Choreographer#doFrame #',
    'traversal',
    'GC: Wait For Completion Alloc',
    '(no slice)',
    'Checkout.pay',
    'android.util.Cache.flush',
    'flush',
    '-e',
  ];
  const { leads } = await search(app, start, [
    { slice: 'JIT compiling', kind: 'compilation' },
    'Only.documented',
    ...nowhere,
  ]);
  t.hasStrict(leads[0], [{ commit: guilty, file: 'app/src/main/baseline-prof.txt', line: undefined }]);
  t.hasStrict(
    leads[1],
    [{ file: 'docs/tracing.md', line: 1 }],
    'a document counts only if nothing else does',
  );
  t.strictSame(
    leads.slice(2),
    nowhere.map(() => []),
  );
});

t.test("git's configuration changes nothing", async (t) => {
  const settings = {
    'color.ui': 'always',
    'core.quotePath': 'true',
    'core.abbrev': '5',
    'diff.external': 'false',
    'diff.noprefix': 'true',
    'diff.context': '9',
    'diff.interHunkContext': '9',
    'diff.algorithm': 'patience',
    'diff.orderFile': 'missing',
    'diff.renames': 'copies',
    'diff.upper.textconv': 'rev',
    'blame.ignoreRevsFile': 'missing',
    'blame.showEmail': 'true',
    'grep.patternType': 'perl',
    'grep.lineNumber': 'true',
    'log.follow': 'true',
    'log.showSignature': 'true',
    'log.decorate': 'full',
    'format.pretty': 'fuller',
    'i18n.logOutputEncoding': 'UTF-16',
    'core.attributesFile': join(app.folder, '.git/attributes'),
  };
  const file = join(app.folder, '.git/user-config');
  for (const setting of Object.entries(settings)) app.git('config', '--file', file, ...setting);
  writeFileSync(settings['core.attributesFile'], '*.kt diff=upper\n*.java binary\n');
  t.strictSame(await search(app, start, causes, { GIT_CONFIG_GLOBAL: file }), found);
});

t.test('through a history that moves, reformats, merges and reverts', async (t) => {
  const history = newRepository(t);
  const feed = (...lines) =>
    kotlin(
      [
        'class Feed {',
        ...Array.from({ length: 20 }, (_, index) => `  val field${index} = 0`),
        '  fun load() {',
        ...lines,
        '  }',
        '}',
      ].join('\n'),
    );
  const [old, moved] = ['app/src/main/java/Feed.kt', 'feed/src/main/kotlin/Feed.kt'];
  const base = history.commit({ [old]: feed() });
  history.git('checkout', '-q', '-b', 'topic');
  const added = history.commit({ [old]: feed('val a = trace("Feed.parse") {', 'parse()', '}') });
  history.git('checkout', '-q', 'main');
  history.commit({ 'README.md': 'A shop\n' });
  history.merge('topic');
  history.commit({ [old]: null, [moved]: feed('val a = trace("Feed.parse") {', 'parse()', '}') });
  const renamed = ['    val items = trace("Feed.parse") {', '      parse()', '    }'];
  const before = history.commit({ [moved]: feed(...renamed) });
  t.hasStrict((await search(history, base, [{ slice: 'Feed.parse', kind: 'new' }])).leads[0][0], {
    commit: added,
    file: moved,
    line: 25,
  });

  history.commit({ [moved]: feed(...renamed.toSpliced(1, 0, 'sleep()')) });
  history.commit({ [moved]: feed(...renamed).replaceAll('  ', '\t') });
  t.strictSame(
    (await search(history, before, ['Feed.parse'])).leads,
    [[]],
    'what was taken back, and white space',
  );

  const odd = Buffer.from(join(history.folder, 'caf\xe9.kt'), 'latin1');
  writeFileSync(odd, 'fun a() = trace("Latin.name") {\n  b()\n}\n');
  const latin = history.commit({ 'README.md': 'A café\n' });
  history.commit();
  t.hasStrict(
    (await search(history, before, [{ slice: 'Latin.name', kind: 'new' }])).leads[0],
    [{ commit: latin, line: 1 }],
    'a name that is not UTF-8',
  );
});

t.test('in a shallow clone', async (t) => {
  const head = app.git('rev-parse', 'HEAD');
  const shallow = app.fetched(head, 2);
  t.match(await search(shallow, start, ['Cart.restore']), {
    leads: [undefined],
    notes: [/not in this shallow clone.*fetch-depth/],
  });
  shallow.git('fetch', '-q', '--depth=1', 'origin', start);
  const { leads, notes } = await search(shallow, start, ['Cart.restore']);
  t.hasStrict(
    leads[0][0],
    { commit: guilty, file: `${MAIN}/Cart.kt`, author: undefined },
    'where the history is cut, nobody is named',
  );
  t.match(notes, [/shallow clone ends at/]);
});

t.test('in a range that is too large to read', async (t) => {
  const huge = newRepository(t);
  const base = huge.commit();
  huge.commit({
    'src/Big.kt': `fun big() = trace("Big.work") {\n${'x()\n'.repeat(300_000)}}\n`,
    'src/Small.kt': 'fun small() = trace("Small.work") {\n}\n',
  });
  const { leads, notes } = await search(huge, base, ['Big.work', 'Small.work']);
  t.match(
    { leads, notes },
    { leads: [undefined, [{ file: 'src/Small.kt' }]], notes: [/too large/] },
    'it does not claim that nothing matches',
  );
  t.match(await search(huge, base, ['Small.work'], {}, 0), { leads: [undefined], notes: [/took over 0 s/] });
});

t.test('properties', async (t) => {
  const options = { seed: 18, numRuns: 200 };
  const word = fc.stringMatching(/^[g-z]{3,8}$/);
  t.doesNotThrow(() =>
    fc.assert(
      fc.property(
        word,
        word,
        fc.constantFrom('$id', '${a.b}', '%d', '{}', '12'),
        fc.constantFrom(' ', ':', ' -', '/'),
        (first, last, number, gap) => {
          const template = templateOf(`${first}${gap}${number} ${last}`, () => undefined);
          const name = `${first}${gap.replace('-', '')}# ${last}`;
          return coverage(template, { name }) === 1 && coverage(template, { name: `a${name}` }) === 0;
        },
      ),
      options,
    ),
  );
  const code = fc.array(
    fc.constantFrom('"', "'", '"""', '\\', '/*', '*/', '//', '\n', '${', '}', 'a', '`', '😀'),
    { maxLength: 30 },
  );
  t.doesNotThrow(() =>
    fc.assert(
      fc.property(code, (pieces) => {
        const { text, code: masked } = new Source('A.kt', pieces.join(''));
        return masked.length === text.length;
      }),
      options,
    ),
  );
});
