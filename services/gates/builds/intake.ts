// A build is received and measured in scratch files, and only then stored, in one transaction with its traces.
import { createHash, randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import type { MappingSummary } from '../../../schemas/generated/common.js';
import type { Build } from '../../../schemas/generated/gates/builds.js';
import type { Actor } from '../../access/index.js';
import type { Blobs } from '../../platform/blobs/blobs.js';
import type { StagedBlob } from '../../platform/blobs/staging.js';
import { isUniqueViolation, type Database, type Tx } from '../../platform/db/database.js';
import { CodedError } from '../../platform/errors.js';
import { fingerprint } from '../../platform/hash.js';
import type { Tasks } from '../../platform/tasks.js';
import type { Turns } from '../../platform/turns.js';
import { roomCheck, traceSizeCheck } from '../../quotas/index.js';
import type { Skills } from '../../skills/index.js';
import { fittedTags, type NewMapping, type NewTrace, type Traces, type Upload } from '../../traces/index.js';
import type { BuildFile } from '../core/builds/archives.js';
import { assembleBuild, type BuildContents } from '../core/builds/assemble.js';
import { devicesOf } from '../core/builds/matching.js';
import { suiteOf } from '../core/history/recall.js';
import { fieldsOf, type BuildFields } from './fields.js';
import { placeCommit } from './order.js';
import { HEADING, readBuild, toBuild, type Heading } from './queries.js';

const MAX_FILES = 2000;

export interface BuildUpload {
  files: AsyncIterable<Upload>;
  /** Complete only once every file has been read, since a form's fields may come last. */
  fields: URLSearchParams;
  idempotencyKey?: string;
}

export interface IntakeDependencies {
  db: Database;
  queue: Tasks;
  blobs: Blobs;
  traces: Traces;
  skills: Skills;
  turns: Turns;
  longTurns: Turns;
  maxBytes: number;
}

/** The traces that its iterations name, each with the tags that say where it is from. */
const tracesOf = (build: BuildContents & BuildFields, byId: Map<string, NewTrace>): NewTrace[] =>
  build.benchmarks.flatMap(({ name, device = build.device, iterations }) => {
    const tags = fittedTags({
      commit: build.commit,
      branch: build.branch,
      benchmark: name,
      device: device?.name,
    });
    return iterations
      .flatMap(({ traceId = '' }) => byId.get(traceId) ?? [])
      .map((trace) => ({ ...trace, tags }));
  });

/** The scratch files of one request. A trace's or mapping's file lasts until the end, and any other only while it is read. */
function scratchFiles(blobs: Blobs) {
  const byPath = new Map<string, StagedBlob>();
  const traces = new Map<string, NewTrace>();
  const mappings = new Map<string, NewMapping>();
  const kept = new Set<string>();
  return {
    traces,
    mappings,
    async stage(this: void, content: AsyncIterable<Uint8Array>) {
      const staged = await blobs.stage(content);
      byPath.set(staged.path, staged);
      return {
        path: staged.path,
        discard: async () => (kept.has(staged.path) ? undefined : staged.discard()),
      };
    },
    at: (path: string) => byPath.get(path) as StagedBlob,
    add(trace: NewTrace): string {
      traces.set(trace.id, trace);
      kept.add(trace.staged.path);
      return trace.id;
    },
    addMapping(mapping: NewMapping): MappingSummary {
      if (!mappings.has(mapping.staged.sha256)) mappings.set(mapping.staged.sha256, mapping);
      kept.add(mapping.staged.path);
      return mapping.summary;
    },
    async discardAll() {
      for (const staged of byPath.values()) await staged.discard();
    },
  };
}

type Scratch = ReturnType<typeof scratchFiles>;

async function receive(upload: BuildUpload, scratch: Scratch, blobs: Blobs) {
  const hash = createHash('sha256');
  async function* hashed({ filename, content }: Upload): AsyncGenerator<Uint8Array> {
    hash.update(`${filename}\0`);
    for await (const chunk of content) {
      hash.update(chunk);
      yield chunk;
    }
  }
  const files: BuildFile[] = [];
  for await (const file of upload.files) {
    if (files.length === 0) await blobs.requireSpace(2 * (file.expectedBytes ?? 0));
    const { path } = await scratch.stage(hashed(file));
    files.push({ filename: file.filename, path, isMapping: file.isMapping });
  }
  const fields = fieldsOf(upload.fields);
  const { commit, branch, label } = fields;
  // What is said of the commit is left out, since a repeat from a deeper clone knows more of it.
  return { files, fields, requestHash: fingerprint([commit, branch, label, hash.digest('hex')]) };
}

/** The id of the build that this key has already made, if it has. */
async function repeated(tx: Tx, actor: Actor, key: string | undefined, requestHash: string) {
  if (key === undefined) return undefined;
  const row = await tx
    .selectFrom('builds')
    .select(['id', 'request_hash'])
    .where((build) => build.and({ user_id: actor.userId, idempotency_key: key }))
    .executeTakeFirst();
  if (!row || row.request_hash === requestHash) return row?.id;
  throw new CodedError(
    'idempotency_key_reused',
    'This Idempotency-Key was used for a different build. Send a new key.',
  );
}

export async function takeIn(
  dependencies: IntakeDependencies,
  actor: Actor,
  upload: BuildUpload,
  signal: AbortSignal,
): Promise<Build> {
  const { db, queue, blobs, traces, skills, longTurns, maxBytes } = dependencies;
  const scratch = scratchFiles(blobs);
  let turn: Promise<() => void> | undefined;

  async function store(): Promise<Build> {
    const { files, fields, requestHash } = await receive(upload, scratch, blobs);
    const earlier = () => db.scoped(actor, (tx) => repeated(tx, actor, upload.idempotencyKey, requestHash));
    const known = await earlier();
    if (known) return readBuild(dependencies, actor, known, signal);

    const requireSize = await traceSizeCheck(db, actor);
    const requireRoom = await roomCheck(db, actor);
    let traceBytes = 0;
    const contents = await assembleBuild(Readable.from(files), {
      stage: scratch.stage,
      maxBytes,
      maxFiles: MAX_FILES,
      analyser: skills.analyser(actor, signal, scratch.traces),
      tenantId: actor.tenantId,
      signal,
      makeRoom: () => (turn ??= longTurns.take(actor.tenantId, signal)),
      async store({ filename, path }) {
        const staged = scratch.at(path);
        requireSize(staged.sizeBytes);
        const trace = await traces.inspect(
          actor,
          { filename: filename.split('/').at(-1) ?? '', staged },
          signal,
        );
        requireRoom((traceBytes += staged.sizeBytes));
        return scratch.add(trace);
      },
      storeMapping: async ({ filename, path }) =>
        scratch.addMapping(await traces.inspectMapping(actor, filename, scratch.at(path))),
      async attachMapping(traceId, { sha256 }) {
        const file = { ...(scratch.traces.get(traceId) as NewTrace), mapping: scratch.mappings.get(sha256) };
        const { quality } = await traces.inspect(actor, file, signal);
        return { traceId: scratch.add({ ...file, quality }), fit: quality.mappingFit };
      },
    });
    const { commit, branch, ...described } = fields;
    const body = { ...described, ...contents };
    const row = {
      id: `build-${randomUUID()}`,
      user_id: actor.userId,
      commit,
      branch,
      label: fields.label,
      devices: devicesOf(contents),
      suite: suiteOf(contents),
      awaits_alerts: true,
      idempotency_key: upload.idempotencyKey,
      request_hash: requestHash,
      body: JSON.stringify(body),
    };
    let heading: Heading | undefined;
    async function write(tx: Tx): Promise<number> {
      const placed = { ...row, ...(await placeCommit(tx, fields)) };
      heading = await tx.insertInto('builds').values(placed).returning(HEADING).executeTakeFirstOrThrow();
      await queue.defer(tx, 'alerts', { ...actor, id: row.id });
      return heading.size_bytes;
    }
    const own = tracesOf({ ...fields, ...contents }, scratch.traces);
    try {
      await traces.keep(actor, own, { buildId: row.id, write });
      return toBuild(heading as Heading, body);
    } catch (error) {
      // The same request may have been stored while this one was measured.
      const twin = isUniqueViolation(error) && (await earlier());
      if (!twin) throw error;
      return readBuild(dependencies, actor, twin, signal);
    }
  }

  return store().finally(async () => {
    await turn?.then(
      (end) => end(),
      () => undefined,
    );
    await scratch.discardAll();
  });
}
