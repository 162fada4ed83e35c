import assert from 'node:assert/strict';
import { setImmediate as tick } from 'node:timers/promises';
import fc from 'fast-check';
import protobuf from 'protobufjs/minimal.js';
import { Scheduler } from '../../dist/services/analysis/engine/scheduler.js';
import { PacketBoundaries } from '../../dist/services/analysis/engine/trace-file.js';
import t from '../support/tap.js';

const SEEDED = { seed: 3, numRuns: 500 };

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
