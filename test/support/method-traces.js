// ART method traces, in the formats that art/runtime/trace.cc writes.
const [ENTER, EXIT, UNWIND] = [0, 1, 2];
const STREAMING = 0xf0;

const bytes = (length, value) => {
  const buffer = Buffer.alloc(length);
  buffer.writeUIntLE(value, 0, Math.min(length, 6));
  return buffer;
};
const sized = (length, text) => Buffer.concat([bytes(length, Buffer.byteLength(text)), Buffer.from(text)]);

/**
 * `threads` gives each thread's calls by its name. A call is `[class.method, startMs, ms, ...callees]`. One with no `ms`
 * never returns, and one whose name ends in ! throws.
 */
export function methodTrace(threads, { isStreaming = false, clock = 'dual', overflow = false } = {}) {
  const [ids, events] = [new Map(), []];
  function add(tid, [name, start, ms, ...callees]) {
    const method = name.replace(/!$/, '');
    if (!ids.has(method)) ids.set(method, 4 * (ids.size + 1));
    events.push([tid, ids.get(method) | ENTER, start]);
    for (const callee of callees) add(tid, callee);
    if (ms !== undefined) events.push([tid, ids.get(method) | (name === method ? EXIT : UNWIND), start + ms]);
  }
  const tids = Object.keys(threads).map((name, index) => [100 + index, name]);
  for (const [tid, name] of tids) for (const call of threads[name]) add(tid, call);

  const [version, size] = clock === 'dual' ? [3, 14] : [2, 10];
  const records = Buffer.alloc(size * events.length);
  events
    .sort((a, b) => a[2] - b[2])
    .forEach(([tid, method, ms], index) => {
      records.writeUInt16LE(tid, size * index);
      records.writeUInt32LE(method, size * index + 2);
      // With two clocks the thread's own comes first, and is left at 0.
      records.writeUInt32LE(Math.round(ms * 1000), size * (index + 1) - 4);
    });
  const header = Buffer.concat(
    [
      Buffer.from('SLOW'),
      bytes(2, isStreaming ? version | STREAMING : version),
      bytes(2, 32),
      bytes(8, 1e9),
      bytes(2, size),
    ],
    32,
  );
  const methods = [...ids].map(
    ([name, id]) => `0x${id.toString(16)}\t${name.replace(/\.(?=[^.]*$)/, '\t')}\t()V\tFile.java\n`,
  );
  const summary = (lines) =>
    `*version\n${version}\ndata-file-overflow=${overflow}\nclock=${clock}\nvm=art\npid=100\n*threads\n${tids.map(([tid, name]) => `${tid}\t${name}\n`).join('')}*methods\n${lines.join('')}*end\n`;
  if (!isStreaming) return Buffer.concat([Buffer.from(summary(methods)), header, records]);
  const block = (code, ...parts) => Buffer.concat([bytes(2, 0), bytes(1, code), ...parts]);
  return Buffer.concat([
    header,
    ...methods.map((line) => block(1, sized(2, line))),
    ...tids.map(([tid, name]) => block(2, bytes(2, tid), sized(2, name))),
    records,
    block(3, sized(4, summary([]))),
  ]);
}

export const ODD_METHOD = 'shop.Ui.<img src=x>&amp;';

/**
 * The main thread idles for 1000 of its 2000 ms. `onClick` takes 900: 600 sorting, in part recursively, 100 asleep under
 * `load`, and 200 by itself. ODD_METHOD takes 100. The worker parses for 250 ms, until it throws, and then parks.
 */
export const SHOP_CALLS = {
  main: [
    [
      'shop.Launcher.main',
      0,
      undefined,
      [
        'android.os.Looper.loop',
        0,
        undefined,
        ['android.os.MessageQueue.nativePollOnce', 0, 1000],
        [
          'shop.Cart.onClick',
          1000,
          900,
          ['shop.Cart.sort', 1000, 600, ['shop.Cart.sort', 1100, 400, ['java.util.ArrayList.get', 1200, 50]]],
          ['shop.Cart.load', 1700, 100, ['java.lang.Thread.sleep', 1700, 100]],
        ],
        [ODD_METHOD, 1900, 100],
      ],
    ],
  ],
  worker: [
    ['java.lang.Thread.run', 0, 1500, ['shop.Feed.parse!', 0, 250], ['sun.misc.Unsafe.park', 250, 1250]],
  ],
};
