import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { isNoRoom, MIB } from '../../disk.js';
import { messageOf } from '../../errors.js';
import { Outage } from '../../outage.js';
import type { Answer, Message, Request } from './messages.js';

const JSON_BYTES_AT_ONCE = 4 * MIB;

/** One life of Postgres. Once that is over, every request fails with an Outage, so no transaction spans two. */
export interface Thread {
  readonly hasEnded: boolean;
  readonly needsHousekeeping: boolean;
  ask(request: Request): Promise<Answer>;
  /** Postgres recovers from this as from a kill. */
  terminate(): Promise<void>;
}

async function parseJson(answer: Answer): Promise<Answer> {
  let parsed = 0;
  for (const column of answer.jsonColumns ?? []) {
    for (const row of answer.rows) {
      const text = row[column];
      if (typeof text !== 'string') continue;
      if (parsed > JSON_BYTES_AT_ONCE) parsed = await setImmediate(0);
      parsed += text.length;
      row[column] = JSON.parse(text);
    }
  }
  return answer;
}

function outageOf(cause: unknown): Outage {
  const isFull = isNoRoom(cause) || /No space left|quota exceeded/i.test(messageOf(cause));
  return new Outage(isFull ? 'insufficient_storage' : 'database_unavailable', cause);
}

export async function startThread(
  dataDir: string,
  onNotification: (channel: string, payload: string) => void,
): Promise<Thread> {
  const worker = new Worker(new URL('./worker.js', import.meta.url), { workerData: dataDir, execArgv: [] });
  const waiting: { resolve: (answer: Answer) => void; reject: (error: unknown) => void }[] = [];
  let needsHousekeeping = false;
  let cause: unknown;
  let outage: Outage | undefined;

  worker.on('message', (message: Message) => {
    if (message.kind === 'notification') return onNotification(message.channel, message.payload);
    if (message.kind === 'crash') return void (cause = new Error(message.reason));
    needsHousekeeping = message.needsHousekeeping;
    const asker = waiting.shift();
    if (waiting.length === 0) worker.unref();
    if (message.kind === 'answer') asker?.resolve(message.answer);
    else asker?.reject(Object.assign(new Error(), message.error));
  });
  worker.on('error', (error) => (cause ??= error));
  // Only now are its files closed, and another may open them.
  worker.on('exit', () => {
    outage = outageOf(cause ?? new Error('The embedded database is closed'));
    for (const { reject } of waiting.splice(0)) reject(outage);
  });

  const nextAnswer = (): Promise<Answer> =>
    new Promise((resolve, reject) => waiting.push({ resolve, reject }));
  await nextAnswer();

  return {
    get hasEnded() {
      return outage !== undefined;
    },
    get needsHousekeeping() {
      return needsHousekeeping && !outage;
    },

    async ask(request) {
      if (outage) throw outage;
      worker.postMessage(request);
      worker.ref();
      return parseJson(await nextAnswer());
    },

    terminate: async () => void (await worker.terminate()),
  };
}
