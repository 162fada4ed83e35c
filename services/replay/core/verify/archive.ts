import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import yauzl from 'yauzl';
import type { ReplayInventory } from '../../../../schemas/generated/replay/replay.js';
import { CodedError, messageOf } from '../../../platform/errors.js';
import { sha256 } from '../../../platform/hash.js';
import {
  base64In,
  CATALOG_PATH,
  catalogIn,
  catalogScript,
  chunkScript,
  INVENTORY_PATH,
  isKept,
  MAX_REPLAY_BYTES,
  type ArchivedRecord,
} from '../format.js';
import { viewerFiles } from '../viewer-files.js';
import { isCheckable, type Contents } from './contents.js';

const MAX_FILES = 10_000;
const MAX_TEXT_BYTES = 400 << 20;
const MAX_UNPACKED_BYTES = 2 * MAX_REPLAY_BYTES;

export interface CheckedArchive {
  zipSha256: string;
  inventorySha256: string;
  inventory: ReplayInventory;
  /** Whether the viewer's files are those that this version writes. */
  hasOwnViewer: boolean;
  contents: Contents;
}

function demand(condition: unknown, problem: string): asserts condition {
  if (!condition) throw new Error(problem);
}

export async function hashOfStream(content: Readable): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of content as AsyncIterable<Buffer>) hash.update(chunk);
  return hash.digest('hex');
}

async function entriesOf(zip: yauzl.ZipFile): Promise<Map<string, yauzl.Entry>> {
  demand(zip.entryCount <= MAX_FILES, `it has more than ${MAX_FILES} files`);
  const entries = new Map<string, yauzl.Entry>();
  let bytes = 0;
  for await (const entry of zip.eachEntry()) {
    demand(!entries.has(entry.fileName), `it has ${entry.fileName} twice`);
    demand((bytes += entry.uncompressedSize) <= MAX_UNPACKED_BYTES, 'it unpacks to more than a replay can');
    if (!entry.fileName.endsWith('/')) entries.set(entry.fileName, entry);
  }
  return entries;
}

async function checkContents(zip: yauzl.ZipFile): Promise<Omit<CheckedArchive, 'zipSha256'>> {
  const entries = await entriesOf(zip);
  function open(path: string, maxBytes = Infinity): Promise<Readable> {
    const entry = entries.get(path);
    demand(entry, `${path} is missing`);
    demand(entry.uncompressedSize <= maxBytes, `${path} is too large`);
    return zip.openReadStreamPromise(entry);
  }
  const read = async (path: string): Promise<string> => text(await open(path, MAX_TEXT_BYTES));

  const inventory = JSON.parse(await read(INVENTORY_PATH)) as ReplayInventory;
  demand(
    inventory.schema_version === 'agentprovenance.replay_inventory/v1',
    'its inventory is of an unknown version',
  );
  const listed = new Map(inventory.files.map((file) => [file.path, file]));
  demand(listed.size === inventory.files.length, 'its inventory lists a file twice');
  for (const path of entries.keys())
    demand(listed.has(path) || path === INVENTORY_PATH, `${path} is not in the inventory`);
  for (const { path, sha256: expected, bytes } of listed.values()) {
    const isSame =
      (await hashOfStream(await open(path))) === expected && entries.get(path)?.uncompressedSize === bytes;
    demand(isSame, `${path} differs from the inventory`);
  }

  const contents: Contents = { records: [], kindsLeftOut: new Set() };
  let [keptCount, unpacked] = [0, 0];
  const catalog = await read(CATALOG_PATH);
  demand(catalog === catalogScript(catalogIn(catalog)), `${CATALOG_PATH} holds more than data`);
  for (const chunk of catalogIn(catalog).chunks) {
    const script = await read(chunk.path);
    const packed = Buffer.from(base64In(script), 'base64');
    demand(script === chunkScript(packed.toString('base64')), `${chunk.path} holds more than data`);
    demand(sha256(packed) === chunk.sha256, `${chunk.path} differs from the catalog`);
    const json = gunzipSync(packed, { maxOutputLength: MAX_TEXT_BYTES });
    demand((unpacked += json.length) <= MAX_UNPACKED_BYTES, 'it unpacks to more than a replay can');
    for (const record of JSON.parse(json.toString()) as ArchivedRecord[]) {
      if (!isKept(record)) {
        contents.kindsLeftOut.add(record.kind);
        continue;
      }
      keptCount++;
      demand(
        record.body_ref === `sha256:${sha256(record.body)}`,
        `the body of ${record.id} differs from its hash`,
      );
      if (record.raw !== undefined)
        demand(
          record.raw_ref === `sha256:${sha256(record.raw)}`,
          `the line of ${record.id} differs from its hash`,
        );
      if (isCheckable(record)) contents.records.push(record);
    }
  }
  demand(
    keptCount === inventory.selection_summary.included_records,
    'its records are not as many as the inventory says',
  );
  const hasOwnViewer = [...viewerFiles()].every(
    ([path, content]) => listed.get(path)?.sha256 === sha256(content),
  );
  return {
    inventory,
    hasOwnViewer,
    inventorySha256: await hashOfStream(await open(INVENTORY_PATH)),
    contents,
  };
}

/** Checks every hash within an archive, and its own if one is expected. Nothing is unpacked to disk. */
export async function checkReplayArchive(path: string, expectedSha256?: string): Promise<CheckedArchive> {
  const zipSha256 = await hashOfStream(createReadStream(path)).catch((error: unknown) => {
    throw new CodedError('replay_not_verified', `Cannot read ${path} as a ZIP file: ${messageOf(error)}.`);
  });
  try {
    demand((expectedSha256 ?? zipSha256) === zipSha256, `its SHA-256 is ${zipSha256}, not the one expected`);
    const zip = await yauzl.openPromise(path, { autoClose: false });
    return { zipSha256, ...(await checkContents(zip).finally(() => zip.close())) };
  } catch (error) {
    throw new CodedError('replay_not_verified', `${path} is not an intact replay: ${messageOf(error)}.`);
  }
}
