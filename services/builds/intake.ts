import { createHash, randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import type { Build } from '../../schemas/generated/builds.js';
import type { Actor } from '../access/index.js';
import { assembleBuild, devicesOf, type BuildFile } from '../analysis/index.js';
import type { Blobs } from '../platform/blobs/index.js';
import type { Database } from '../platform/db/index.js';
import { CodedError } from '../platform/errors.js';
import { fingerprint } from '../platform/hash.js';
import type { Skills } from '../skills/index.js';
import type { Traces, Upload } from '../traces/index.js';
import { storedDeviceName, toBuild } from './queries.js';

const MAX_FILES = 2000;

export interface BuildUpload {
  files: AsyncIterable<Upload>;
  /** Complete only once every file has been read, since a form's fields may come last. */
  fields: Map<string, string>;
  idempotencyKey?: string;
}

export interface IntakeDependencies {
  db: Database;
  blobs: Blobs;
  traces: Traces;
  skills: Skills;
  maxBytes: number;
}

export const traceIdsOf = ({ benchmarks }: Pick<Build, 'benchmarks'>): string[] =>
  benchmarks.flatMap(({ iterations }) => iterations.flatMap(({ traceId }) => traceId ?? []));

function labelsOf(fields: Map<string, string>): { commit: string; branch: string; label?: string } {
  const read = (name: string): string => {
    const value = fields.get(name)?.trim() ?? '';
    if (/^\P{Cc}{1,255}$/u.test(value)) return value;
    throw new CodedError('invalid_request', `The field "${name}" must be one line of 1 to 255 characters.`);
  };
  return {
    commit: read('commit'),
    branch: read('branch'),
    label: fields.get('label') ? read('label') : undefined,
  };
}

/** Stores a build's traces and then the build. Traces that end up in no build are removed again. */
export async function takeIn(
  { db, blobs, traces, skills, maxBytes }: IntakeDependencies,
  actor: Actor,
  upload: BuildUpload,
  signal: AbortSignal,
): Promise<Build> {
  const received = createHash('sha256');
  const stored: string[] = [];
  async function* files(): AsyncGenerator<BuildFile> {
    for await (const { filename, content } of upload.files) {
      const staged = await blobs.stage(hashed(filename, content));
      try {
        yield { filename, path: staged.path };
      } finally {
        await staged.discard();
      }
    }
  }
  async function* hashed(filename: string, content: Upload['content']): AsyncGenerator<Uint8Array> {
    received.update(`${filename}\0`);
    for await (const chunk of content) {
      received.update(chunk);
      yield chunk;
    }
  }
  const store = async ({ filename, path }: BuildFile): Promise<string> => {
    // Opened only when it is read, so that a refusal leaves no file open.
    const content = { [Symbol.asyncIterator]: () => createReadStream(path)[Symbol.asyncIterator]() };
    const { id } = await traces.upload(
      actor,
      { filename: filename.split('/').at(-1) ?? '', content },
      signal,
    );
    stored.push(id);
    return id;
  };

  let kept: string[] = [];
  try {
    const contents = await assembleBuild(files(), {
      stage: blobs.stage,
      maxBytes,
      maxFiles: MAX_FILES,
      store,
      analyser: skills.analyser(actor, signal),
    });
    const { commit, branch, label } = labelsOf(upload.fields);
    const requestHash = fingerprint([commit, branch, label, received.digest('hex')]);
    const values = {
      id: `build-${randomUUID()}`,
      user_id: actor.userId,
      commit,
      branch,
      devices: devicesOf(contents).map(storedDeviceName),
      idempotency_key: upload.idempotencyKey,
      request_hash: requestHash,
      body: JSON.stringify({ label, ...contents }),
    };
    const row = await db.scoped(actor, (tx) =>
      tx
        .insertInto('builds')
        .values(values)
        // An update that changes nothing, so that the first request's row is returned.
        .onConflict((conflict) =>
          conflict
            .columns(['tenant_id', 'workspace_id', 'user_id', 'idempotency_key'])
            .doUpdateSet({ user_id: actor.userId }),
        )
        .returningAll()
        .executeTakeFirstOrThrow(),
    );
    if (row.request_hash !== requestHash) {
      throw new CodedError(
        'idempotency_key_reused',
        'This Idempotency-Key was used for a different build. Send a new key.',
      );
    }
    kept = traceIdsOf(row.body);
    return toBuild(row);
  } finally {
    for (const id of stored) if (!kept.includes(id)) await traces.remove(actor, id);
  }
}
