// Asks the one thread of this process that holds mappings. It starts on first use, and keeps no command from ending.
import { Worker } from 'node:worker_threads';
import type { MappingFit } from '../../../schemas/generated/common.js';
import type { ErrorCode } from '../../platform/error-codes.js';
import { CodedError } from '../../platform/errors.js';
import type { Survey } from './owner.js';

export interface MappingFile {
  tenantId: string;
  sha256: string;
  path: string;
}

export interface Question {
  file: MappingFile;
  survey?: Survey;
}

export interface Answer {
  classCount: number;
  /** What the engine needs for the surveyed trace. */
  changes?: { fit: MappingFit; packet?: Uint8Array; sql: string };
}

export type Reply = { id: number } & ({ value: Answer } | { code?: ErrorCode; message: string });

const pending = new Map<number, { resolve(answer: Answer): void; reject(error: Error): void }>();
let thread: Worker | undefined;
let lastId = 0;

function start(): Worker {
  const worker = new Worker(new URL('./worker.js', import.meta.url), { execArgv: [] });
  worker.on('message', (reply: Reply) => {
    const call = pending.get(reply.id);
    pending.delete(reply.id);
    if (pending.size === 0) worker.unref();
    if ('value' in reply) call?.resolve(reply.value);
    else call?.reject(reply.code ? new CodedError(reply.code, reply.message) : new Error(reply.message));
  });
  worker.on('error', (error) => {
    thread = undefined;
    for (const call of pending.values()) call.reject(error);
    pending.clear();
  });
  return worker;
}

export const ask = ({ tenantId, sha256, path }: MappingFile, survey?: Survey): Promise<Answer> =>
  new Promise((resolve, reject) => {
    pending.set(++lastId, { resolve, reject });
    (thread ??= start()).ref();
    thread.postMessage({ id: lastId, file: { tenantId, sha256, path }, survey });
  });
