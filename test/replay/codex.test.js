// Codex's logs as its newer versions keep them: with searches, and compressed with zstd.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import fc from 'fast-check';
import { fromZstd } from '../../dist/services/replay/core/logs/zstd.js';
import { runCommand } from '../support/command.js';
import { readData, realData } from '../support/real-data.js';
import { importRun, listRecords, tryImport } from '../support/replay.js';
import { localServer } from '../support/shared-servers.js';
import t from '../support/tap.js';

const server = await localServer();
const item = (type, fields) => ({ type: 'response_item', payload: { type, ...fields } });
const event = (type, fields) => ({ type: 'event_msg', payload: { type, ...fields } });
const said = (message) => event('user_message', { message });
const rollout = (id, lines) =>
  [{ type: 'session_meta', payload: { id } }, ...lines].map((line) => `${JSON.stringify(line)}\n`).join('');

const LOG = rollout('packed', [said('Größe 大小'), said('Größe 大小, again and again')]);
/** What `zstd -3` makes of that, with its checksum. */
const PACKED = Buffer.from(
  'KLUv/QRYrQMAksYXIKCnOf+DQ5Z4+Xr+klbS/taAmojtvmwlHxaiiZEgSIQBJkYrp8cxXXqQQbEkEMv5QVkoB8Bp5C/dfUvHl7C2JeheuInR6oKAPqcVc5JWagwQfUZW+JacwXa/Tv8h0EkGAK3B+yqgpfVqCu6SSkqpmtoDfpxJfA==',
  'base64',
);

// Frames as RFC 8878 lays them out. A block is bytes, or a count of spaces.
const SKIPPABLE = Buffer.from('5a2a4d18020000000000', 'hex');
function frame(blocks, windowLog = 21) {
  const packed = blocks.flatMap((block, index) => {
    const isRun = typeof block === 'number';
    const header = Buffer.alloc(3);
    header.writeUIntLE(
      (isRun ? block * 8 + 2 : block.length * 8) + Number(index === blocks.length - 1),
      0,
      3,
    );
    return [header, isRun ? Buffer.from(' ') : block];
  });
  return Buffer.concat([Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, (windowLog - 10) << 3]), ...packed]);
}

t.test(
  'searches are calls and results, and a log that was imported without them gains only those',
  async (t) => {
    const action = { type: 'search', query: 'jank' };
    const lines = [
      said('Look it up'),
      event('web_search_end', { call_id: 'ws_1', query: 'jank', action }),
      item('web_search_call', { id: 'ws_1', status: 'completed', action }),
      item('web_search_call', { action: { type: 'open_page', url: 'https://example.com' } }),
      said('And a tool'),
      item('tool_search_call', { call_id: 'ts_1', arguments: { query: 'profiler' } }),
      item('tool_search_output', { call_id: 'ts_1', status: 'failed', tools: [] }),
      event('item_completed', {
        item: { type: 'Extension', id: 'ws_2', action, results: [{ title: 'Frames' }] },
      }),
      event('item_completed', { item: { type: 'Novel' } }),
      said('Thanks'),
    ];
    const { body } = await tryImport(server, rollout('searching', lines));
    t.hasStrict(body.logs, [{ records: 10, unknown_lines: 1 }]);
    const tools = await listRecords(server, body.run.id, { category: 'tools' });
    t.match(tools, [
      { label: 'web_search', status: 'returned', invocation: tools[1].invocation },
      { label: 'web_search', status: 'proposed', excerpt: /jank/, invocation: String },
      { label: 'web_search', status: 'proposed', excerpt: /example\.com/ },
      { label: 'tool_search', status: 'proposed', excerpt: /profiler/, invocation: String },
      { label: 'tool_search', status: 'error', invocation: tools[3].invocation },
      { label: 'web_search', status: 'returned', excerpt: /Frames/ },
    ]);

    const formerlyKnown = lines.filter(({ payload }) => payload.type === 'user_message');
    await importRun(server, rollout('earlier', formerlyKnown));
    t.equal((await tryImport(server, rollout('earlier', lines))).body.added_records, 6);
  },
);

t.test('the searches of a published log', realData, async (t) => {
  const run = await importRun(server, readData('agent-logs/codex-record-types.jsonl'));
  const labels = (await listRecords(server, run, { category: 'tools' })).map(({ label }) => label);
  // Its lines are a call, an end and four items of the one, and two calls and an output of the other.
  t.strictSame(
    ['web_search', 'tool_search'].map((name) => labels.filter((label) => label === name).length),
    [6, 3],
  );
});

t.test("a folder's compressed logs are imported, and what is skipped is named", async (t) => {
  const run = await importRun(server, LOG);
  const bytes = Buffer.from(`\uFEFF${LOG}`);
  const split = bytes.indexOf('大') + 1;
  const cwd = t.testdir({
    sessions: {
      'a.jsonl.zst': PACKED,
      'b-in-frames.JSONL.ZST': Buffer.concat([
        SKIPPABLE,
        frame([bytes.subarray(0, split)]),
        frame([bytes.subarray(split)]),
      ]),
      'c-packed.jsonl': PACKED,
      'd-plain.jsonl.zst': LOG,
      'config.toml': '',
      'rollout.jsonl.xz': '',
    },
  });
  const { stdout, stderr } = await runCommand(['replay', 'import', 'sessions', '--server', server.url], {
    cwd,
  });
  t.equal(stdout.trim(), run);
  t.match(
    stderr,
    /^Skipped rollout\.jsonl\.xz, config\.toml\. .*\n(.* \(codex\): 3 records, .*\n){4}New records: 0\n$/,
  );
});

t.test('a zstd file that is cut short is named, and a bomb is refused', async (t) => {
  t.match(await tryImport(server, LOG, PACKED.subarray(0, -1)), {
    status: 422,
    body: { code: 'unreadable_agent_log', error: /^1\.jsonl is a damaged compressed file/ },
  });
  // 32 GiB.
  t.hasStrict(await tryImport(server, frame(Array(1 << 18).fill(128 << 10))), {
    status: 413,
    body: { code: 'agent_log_too_large' },
  });
});

t.test('any frames give their content, and no damage gives another', async (t) => {
  const path = join(t.testdir(), 'log');
  const read = (...parts) => (writeFileSync(path, Buffer.concat(parts)), buffer(fromZstd(path)));
  const block = fc.oneof(
    fc.integer({ min: 1, max: 128 << 10 }),
    fc.nat(5000).map((length) => Buffer.alloc(length, String(length))),
  );
  const frames = fc.array(fc.array(block, { minLength: 1, maxLength: 4 }), { minLength: 1, maxLength: 4 });
  const roundTrip = fc.asyncProperty(frames, async (all) => {
    const content = all.flat().map((one) => (typeof one === 'number' ? Buffer.alloc(one, ' ') : one));
    assert((await read(...all.flatMap((one) => [frame(one), SKIPPABLE]))).equals(Buffer.concat(content)));
  });
  await t.resolves(fc.assert(roundTrip, { seed: 1, numRuns: 50 }));

  const damaged = { code: 'unreadable_trace' };
  for (const place of [4, 8, 40, 100, PACKED.length - 1]) {
    await t.rejects(read(PACKED.subarray(0, place)), damaged);
    await t.rejects(read(PACKED.map((byte, index) => (index === place ? ~byte : byte))), damaged);
  }
  await t.rejects(read(PACKED, Buffer.from('rubbish')), damaged);
  await t.rejects(read(frame([1], 30)), damaged, 'a window of 1 GiB');
});
