import { renamingFor } from '../../dist/services/mappings/core/owner.js';
import { parseMapping } from '../../dist/services/mappings/core/read.js';
import { HEADER } from '../support/mappings.js';
import t from '../support/tap.js';

const TYPES = ['int', 'long', 'char', 'byte', 'float', 'double'];
const classes = TYPES.map(
  (type, at) => `com.shop.Part${at} -> p${at}.a:\n    1:1:void put(${type}):5:5 -> a\n`,
);
const mapping = await parseMapping([
  Buffer.from(`${HEADER}# pg_map_id: 5eed\n${classes.join('')}com.shop.Spare -> p0.b:\ncom.ads.c -> q.a:\n`),
]);

const compiled = (type, at) => `JIT compiling void p${at}.a.a(${type})`;
const COMPILED = TYPES.map(compiled);
const heldIn = (file) => `monitor contention with owner x (2) at void p0.a.a(int)(${file}:1)`;

/** Takes slices' names by process. A name may come with the file of its code. */
function judge(slices) {
  const processes = Object.keys(slices).map((name, upid) => ({ name, upid }));
  const sightings = Object.values(slices)
    .flatMap((names, upid) => names.map((name) => [upid, ...[name].flat()]))
    .map(([upid, name, location = null], id) => ({ id, kind: 'slice', name, upid, location }));
  const { fit, originals } = renamingFor(mapping, { processes, sightings });
  return [fit, [...originals.keys()]];
}

t.test('only the app of the mapping is renamed', async (t) => {
  t.strictSame(judge({ 'com.mail': ['Lp0/a;'], 'com.shop.debug:sync': COMPILED }), [
    'good',
    [1, 2, 3, 4, 5, 6],
  ]);
  t.strictSame(judge({ 'org.brand': COMPILED }), ['good', [0, 1, 2, 3, 4, 5]], 'known by its methods');
  t.strictSame(judge({ 'com.mail': ['Lp0/a;', COMPILED[0]] }), ['none', []], 'another app');
  const webView = [compiled('short', 0), '/data/app/~~x==/com.google.android.webview-y==/base.apk'];
  t.strictSame(
    judge({ 'com.shop': [webView, ...COMPILED] }),
    ['good', [1, 2, 3, 4, 5, 6]],
    'code of another app',
  );
});

t.test('a mapping of another build', async (t) => {
  t.strictSame(judge({ 'com.shop': ['Lp0/a;', ...TYPES.toReversed().map(compiled)] }), ['none', []]);
  t.strictSame(
    judge({ 'com.shop': [compiled('short', 0), 'Lp0/b;', ...COMPILED.slice(1)] }),
    ['partial', [2, 3, 4, 5, 6]],
    'a package that contradicts it keeps all its short names',
  );
  t.strictSame(judge({ 'com.shop': ['Lp0/a;'] }), ['unconfirmed', [0]], 'a class alone proves nothing');
  t.strictSame(judge({ 'com.shop': ['inflate'] }), ['good', []], 'nothing can be wrong');
});

t.test('a library that came obfuscated is no contradiction', async (t) => {
  t.equal(judge({ 'com.shop': [...COMPILED, 'JIT compiling void q.a.b()'] })[0], 'good');
});

t.test("R8's id decides", async (t) => {
  t.strictSame(judge({ 'org.brand': [heldIn('r8-map-id-5eed')] }), ['good', [0]]);
  t.strictSame(judge({ 'com.shop': [heldIn('r8-map-id-0ddba11'), ...COMPILED] }), ['none', []]);
});
