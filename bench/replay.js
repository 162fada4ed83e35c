import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { answer, claudeLog, importRun, prepare, say, use } from '../test/support/replay.js';
import { emptyStores } from '../test/support/stores.js';
import { median, report, timed, watchMemory } from './measure.js';
import { withServer } from './servers.js';

const ROUNDS = 3;
const SIZES = [10_000, 100_000];
const SELECTIONS = { 'the whole run': {}, 'tools excluded': { exclude_categories: ['tools'] } };

const prose = () => randomBytes(150).toString('hex').replaceAll('0', ' ');

/** Every tenth reply quotes a tool's result. */
function logOf(records) {
  function turn(_, id) {
    const result = prose();
    const reply = id % 10 === 0 ? prose().slice(100) + result.slice(100, 200) : prose();
    return [
      say(prose()),
      use(`c${id}`, { command: prose() }),
      answer(`c${id}`, result),
      say(reply, 'assistant'),
    ];
  }
  return claudeLog(Array.from({ length: records / 4 }, turn).flat());
}

async function measure(server, runs, selection) {
  async function exported(index) {
    let made;
    const ms = await timed(async () => (made = await prepare(server, runs[index], selection)));
    const { included_records, excluded_records } = made.preview.inventory.selection_summary;
    assert.equal(included_records + excluded_records, SIZES[index]);
    const { quoted_passages, unlisted_quotations } = made.preview;
    assert(quoted_passages.length + unlisted_quotations >= excluded_records / 20);
    await made.discard();
    return ms;
  }
  const growth = watchMemory(server.pid);
  await exported(0);
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) rounds.push([await exported(0), await exported(1)]);
  const [small, large] = SIZES.map((_, index) => median(rounds.map((times) => times[index])));
  return { small, large, extra: growth() };
}

export async function replay() {
  console.log(`Replay previews of logs with 300 characters a record; the median of ${ROUNDS} rounds`);
  const { settings, remove } = await emptyStores();
  try {
    const runs = await withServer(settings, async (server) => [
      await importRun(server, logOf(SIZES[0])),
      await importRun(server, logOf(SIZES[1])),
    ]);
    for (const [name, selection] of Object.entries(SELECTIONS)) {
      // A new process each time, or what earlier work had freed would hide the export's memory.
      const { small, large, extra } = await withServer(settings, (server) =>
        measure(server, runs, selection),
      );
      report(`${name}: 100,000 records`, large / 1000, 's');
      report(`${name}: 100,000 records against 10,000`, large / small, 'times', { atMost: 12 });
      report(`${name}: extra memory of the server`, extra, 'MB', { atMost: 300 });
    }
  } finally {
    await remove();
  }
}
