import { randomUUID } from 'node:crypto';
import { createWriteStream, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout } from 'node:timers/promises';
import { assembleBuild } from '../../dist/services/gates/core/builds/assemble.js';
import { CodedError } from '../../dist/services/platform/errors.js';
import { zipOf } from '../support/gates.js';
import { folderOf } from '../support/planted.js';
import { scratchFolder } from '../support/repositories.js';
import t from '../support/tap.js';

const CONCURRENCY = 2;
const path = join(scratchFolder(t), 'outputs.zip');
writeFileSync(path, await zipOf(folderOf(12, (index) => `No trace ${index}`)));

/** Takes in the ZIP while the engine refuses every file with `code`. */
async function refusedWith(t, code) {
  const scratch = scratchFolder(t);
  const seen = { unpacking: 0, unpacked: 0, mostAtOnce: 0 };
  async function stage(content) {
    const staged = join(scratch, randomUUID());
    seen.unpacking++;
    await setTimeout(5);
    await pipeline(content, createWriteStream(staged));
    seen.unpacking--;
    seen.unpacked++;
    seen.mostAtOnce = Math.max(seen.mostAtOnce, readdirSync(scratch).length);
    return { path: staged, discard: async () => rmSync(staged) };
  }
  const store = () => setTimeout(1).then(() => Promise.reject(new CodedError(code, 'No.')));
  const intake = { stage, store, analyser: { concurrency: CONCURRENCY }, maxBytes: 1e6, maxFiles: 100 };
  const error = await assembleBuild([{ filename: 'outputs.zip', path }], intake).catch((error) => error);
  return { ...seen, code: error.code, left: readdirSync(scratch) };
}

t.test('files that are no traces do not pile up on the disk', async (t) => {
  const { mostAtOnce, ...seen } = await refusedWith(t, 'unreadable_trace');
  t.strictSame(seen, { code: 'empty_build', unpacking: 0, unpacked: 12, left: [] });
  t.ok(mostAtOnce <= CONCURRENCY);
});

t.test('a refusal stops the unpacking, and comes only when that has stopped', async (t) => {
  const { unpacked, ...seen } = await refusedWith(t, 'trace_too_large');
  t.hasStrict(seen, { code: 'trace_too_large', unpacking: 0 });
  t.ok(unpacked <= CONCURRENCY);
});
