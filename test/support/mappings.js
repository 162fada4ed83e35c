// One small app as R8 might build it, with the mapping and a trace of each build.
import { heapDump, healthyHeap } from './memory-scenes.js';
import { APP, launchTrace } from './scenes.js';
import { addSamples } from './tool-scenes.js';

export const HEADER = '# compiler: R8\n# {"id":"com.android.tools.r8.mapping","version":"2.2"}\n';
const TYPES = ['int', 'long', 'boolean', 'java.lang.String', 'byte[]'];
const LETTERS = 'bcdef';

/** The two classes have these built names. */
export const shopMapping = ({ cart = 'a.a', prices = 'a.b' } = {}) => `${HEADER}${APP}.Cart -> ${cart}:
# {"id":"sourceFile","fileName":"Cart.kt"}
    android.app.Activity screen -> a
    1:4:void restore(${APP}.Prices):20:23 -> a
${TYPES.map((type, at) => `    1:1:void add(${type}):${30 + at}:${30 + at} -> ${LETTERS[at]}`).join('\n')}
${APP}.Prices -> ${prices}:
# {"id":"sourceFile","fileName":"Prices.kt"}
    1:2:int refresh():5:6 -> a
${APP}.MainActivity -> ${APP}.MainActivity:
`;

/** ART's slices for the JIT's work on each `Cart.add`, which bear the mapping out. */
export function compileCart(app, cart = 'a.a') {
  const jit = app.thread('Jit thread pool');
  TYPES.forEach((type, at) =>
    jit.slice(`JIT compiling void ${cart}.${LETTERS[at]}(${type}) (kind=Baseline)`, 200 + at, 0.5),
  );
}

/** From 25 ms, the main thread waits in line 22 of `Cart.restore` for a lock taken in line 6 of `Prices.refresh`. */
export function waitForPrices(app, ms, { cart = 'a.a', prices = 'a.b', file = 'SourceFile' } = {}) {
  const worker = app.thread('worker');
  app.main
    .slice(
      `monitor contention with owner worker (17) at int ${prices}.a()(${file}:2) waiters=0 blocking from void ${cart}.a(${prices})(${file}:3)`,
      25,
      ms,
    )
    .slice(`Lock contention on a monitor lock (owner tid: ${worker.tid})`, 25, ms);
  app.main.runs(0, 130 + ms, [{ at: 25, ms, state: 'sleeping', wokenBy: worker }]);
  worker.runs(20, 25 + ms);
}

/** A launch with that wait, samples in both methods, and a cart that leaks an activity. Another app has the same names. */
export const obfuscatedShop = (options) =>
  launchTrace({}, ({ trace, app }) => {
    const other = trace.process('com.other.mail');
    for (const process of [app, other]) waitForPrices(process, 30, options);
    compileCart(app);
    addSamples(trace, [[app.main, ['main', 'a.a.a', 'a.b.a'], 50]]);
    heapDump(app, 140, {
      ...healthyHeap(),
      cart: { type: 'a.a', root: true, refs: { 'a.a.a': 'destroyed' } },
    });
  });

/** A cold start that waits `ms` for the lock, in a build with these names. */
export function lockedLaunch(trace, ms, names) {
  const app = trace.process(APP);
  trace.launch({ app, start: 0, duration: 120 + ms, type: 'cold' });
  app.main
    .slice('bindApplication', 20, 20 + ms)
    .slice('activityStart', 50 + ms, 20)
    .slice('activityResume', 75 + ms, 10);
  waitForPrices(app, ms, names);
  app.frame({ id: 1, start: 90 + ms, ui: 10, draw: 10 });
  compileCart(app, names?.cart);
  return trace.build();
}

export function uploadWithMapping(client, trace, mapping, order = ['file', 'mapping']) {
  const [body, files] = [new FormData(), { file: trace, mapping }];
  for (const field of order) body.append(field, new Blob([files[field]]), `${field}.txt`);
  return client.request('POST', '/api/traces/upload', { body });
}
