import { gzipSync } from 'node:zlib';
import { claudeLog, listRecords, say, tryImport } from '../support/replay.js';
import { teamServer } from '../support/shared-servers.js';
import t from '../support/tap.js';
import { operatorOf, refusal, succeed } from '../support/teams.js';

const server = await teamServer();
const client = operatorOf(server, 'limits');
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

t.test('large imports wait their turn', async (t) => {
  const logs = times(3, (index) =>
    claudeLog(times(40, (line) => say(`${index} ${line} ${'word '.repeat(4000)}`))),
  );
  const replies = await Promise.all(logs.map((log) => succeed(tryImport(client, gzipSync(log)))));
  for (const { run } of replies) t.equal((await listRecords(client, run.id)).length, 40);
  t.equal(
    await refusal(tryImport(client, gzipSync(Buffer.alloc(129 << 20, '\n')))),
    '413 agent_log_too_large',
  );
});
