import assert from 'node:assert/strict';
import { obfuscatedShop, shopMapping } from '../test/support/mappings.js';
import { percentile } from '../test/support/numbers.js';
import { healthTimesDuring, report, timed, watchMemory } from './measure.js';
import { withNewServer } from './servers.js';

/** The shop's mapping, and then classes of 3 KB that are mostly inlined frames, as a Compose app's are. */
function largeMapping(bytes) {
  const parts = [Buffer.from(shopMapping())];
  for (let index = 0, size = 0; size < bytes; index++) {
    const lines = [`com.library.part${index % 900}.Widget${index} -> q${index.toString(36)}.a:`];
    for (let line = 1; line <= 14; line++) {
      const other = (index * 7919 + line * 104_729) % 99_991;
      lines.push(
        `    ${line}:${line}:java.lang.Object com.library.part${other % 900}.Widget${other}.read${other % 83}(java.lang.Object,int):${other % 997}:${other % 997} -> a`,
        `    ${line}:${line}:void update${index % 97}(androidx.compose.runtime.Composer,int):${other % 311} -> a`,
      );
    }
    size += parts[parts.push(Buffer.from(`${lines.join('\n')}\n`)) - 1].length;
  }
  return new Blob([Buffer.concat(parts)]);
}

const measure = (mapping) =>
  withNewServer({}, async ({ url, pid }) => {
    async function upload(content) {
      const body = new FormData();
      body.append('file', new Blob([obfuscatedShop()]), 'shop.pftrace');
      body.append('mapping', content, 'mapping.txt');
      const reply = await (await fetch(`${url}/api/traces/upload`, { method: 'POST', body })).json();
      assert.equal(reply.trace.quality.mappingFit, 'good');
    }
    await upload(new Blob([shopMapping()]));
    const growth = watchMemory(pid);
    let ms;
    const health = await healthTimesDuring(url, async () => (ms = await timed(() => upload(mapping))));
    return { ms, megabytes: growth(), health };
  });

export async function mappings() {
  console.log('An upload of a small trace with a built R8 mapping');
  const [small, large] = [await measure(largeMapping(30e6)), await measure(largeMapping(300e6))];
  report('300 MB', large.ms / 1000, 's');
  report('300 MB against 30 MB', large.ms / small.ms, 'times', { atMost: 12 });
  report('memory for 300 MB', large.megabytes, 'MB');
  report('/health at p99 meanwhile', percentile(large.health, 99), 'ms', { atMost: 100 });
}
