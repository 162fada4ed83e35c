// The thread that reads mappings and keeps the latest of them.
import { parentPort } from 'node:worker_threads';
import { LRUCache } from 'lru-cache';
import { CodedError, messageOf } from '../../platform/errors.js';
import { createTurns } from '../../platform/turns.js';
import type { Mapping } from './mapping.js';
import { renamingFor } from './owner.js';
import { packetFor } from './packet.js';
import { readMapping } from './read.js';
import { renamingSql } from './tables.js';
import type { Answer, Question, Reply } from './thread.js';

const KEPT_BYTES = 256 << 20;
const KEPT_MS = 10 * 60_000;

const kept = new LRUCache<string, Mapping>({
  maxSize: KEPT_BYTES,
  // A gate's two must fit together, however large.
  sizeCalculation: ({ bytes }) => Math.min(bytes, KEPT_BYTES / 2),
  ttl: KEPT_MS,
  ttlAutopurge: true,
  updateAgeOnGet: true,
});
const turns = createTurns(1, 1);

async function mappingIn({ tenantId, sha256, path }: Question['file']): Promise<Mapping> {
  const key = JSON.stringify([tenantId, sha256]);
  async function read(): Promise<Mapping> {
    const mapping = kept.get(key) ?? (await readMapping(path));
    kept.set(key, mapping);
    return mapping;
  }
  return kept.get(key) ?? turns.during(tenantId, read);
}

async function answer({ file, survey }: Question): Promise<Answer> {
  const mapping = await mappingIn(file);
  const renaming = survey && renamingFor(mapping, survey);
  return {
    classCount: mapping.classCount,
    changes: renaming && {
      fit: renaming.fit,
      packet: packetFor(mapping, survey.sightings, renaming),
      sql: renamingSql(survey.sightings, renaming.originals),
    },
  };
}

parentPort?.on('message', ({ id, ...question }: Question & { id: number }) => {
  const send = (reply: Reply): void => parentPort?.postMessage(reply);
  answer(question).then(
    (value) => send({ id, value }),
    (error: unknown) =>
      send({ id, code: error instanceof CodedError ? error.code : undefined, message: messageOf(error) }),
  );
});
