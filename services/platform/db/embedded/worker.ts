// The database's thread. It answers once when it has started, and then each request in order.
import { parentPort, workerData } from 'node:worker_threads';
import type { Results } from '@electric-sql/pglite';
import { messageOf } from '../../errors.js';
import { admitting } from './admission.js';
import { startHousekeeping } from './housekeeping.js';
import type { Answer, Message, Request } from './messages.js';
import { startPostgres } from './postgres.js';
import { JSON_TYPES, preparedQuery } from './prepared.js';

const dataDir = workerData as string;
const post = (message: Message): void => parentPort?.postMessage(message);

function crash(reason: string): never {
  post({ kind: 'crash', reason });
  // This ends the thread alone.
  process.exit(1);
}

const postgres = await startPostgres(dataDir, crash);
const { pglite, reserve } = postgres;
const query = preparedQuery(pglite);
const housekeeping = await startHousekeeping(postgres, query);
const admitted = admitting(query, dataDir, reserve, housekeeping.reusableBytes);
pglite.onNotification((channel, payload) => post({ kind: 'notification', channel, payload }));

const toAnswer = ({ rows, fields, affectedRows }: Results): Answer => ({
  rows,
  rowCount: affectedRows,
  jsonColumns: [...new Map(fields.map(({ name, dataTypeID }) => [name, dataTypeID]))].flatMap(
    ([name, type]) => (JSON_TYPES.includes(type) ? name : []),
  ),
});

async function runScript(text: string): Promise<Answer> {
  try {
    return { rows: (await pglite.exec(text)).flatMap(({ rows }) => rows) };
  } catch (error) {
    // It may have begun a transaction, which the next user of the connection must not find.
    await pglite.exec('ROLLBACK');
    throw error;
  }
}

async function answerTo(request: Request): Promise<Answer> {
  switch (request.kind) {
    case 'query':
      return toAnswer(await admitted(request.text, request.parameters));
    case 'queueQuery':
      return toAnswer(await query(request.text, request.parameters));
    case 'script':
      return runScript(request.text);
    case 'housekeeping':
      return housekeeping.run().then(() => ({ rows: [] }));
    case 'close':
      return pglite.close().then(() => ({ rows: [] }));
  }
}

async function reply(request: Request): Promise<void> {
  try {
    post({ kind: 'answer', answer: await answerTo(request), needsHousekeeping: housekeeping.isDue });
  } catch (error) {
    // Postgres's fields, such as `code`, are all text. A cloned Error would lose them.
    const fields = Object.entries(error as object).filter(([, value]) => typeof value === 'string');
    const plain = { ...Object.fromEntries(fields), message: messageOf(error) };
    post({ kind: 'failure', error: plain, needsHousekeeping: housekeeping.isDue });
  }
}

let replied = Promise.resolve();
parentPort?.on('message', (request: Request) => void (replied = replied.then(() => reply(request))));
post({ kind: 'answer', answer: { rows: [] }, needsHousekeeping: false });
