import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { CodedError, messageOf } from '../../../platform/errors.js';
import { cleanText } from '../../../platform/text.js';
import { isZip, openZip } from '../../../platform/zip.js';

/** CI systems zip an artifact again, even if it is a ZIP. */
const MAX_NESTING = 3;
const MAX_NAME_LENGTH = 1000;
/** ZIPs that are no folder of results. Newer Macrobenchmarks write traces as ZIPs. */
const NO_FOLDER = /[.-](trace|pftrace|apk|aab|aar|jar)$/i;

export interface BuildFile {
  /** A label, with any folders that it came in. It is never a path on this machine. */
  filename: string;
  /** Where its bytes are, until the next file is asked for. */
  path: string;
  /** It was given as the build's R8 mapping. */
  isMapping?: boolean;
}

export interface Unpacking {
  /** Puts bytes in a scratch file. */
  stage(content: AsyncIterable<Uint8Array>): Promise<{ path: string; discard(): Promise<void> }>;
  maxBytes: number;
}

const isArchive = async ({ filename, path }: BuildFile): Promise<boolean> =>
  !NO_FOLDER.test(filename) && isZip(await buffer(createReadStream(path, { end: 3 })));

/** The file itself or, if it is a ZIP, those in it. Declared sizes are checked first, and each stream is held to its own. */
export async function* filesIn(
  given: BuildFile,
  unpacking: Unpacking,
  used = { bytes: 0 },
  depth = 0,
): AsyncGenerator<BuildFile> {
  const file = { ...given, filename: cleanText(given.filename.slice(-MAX_NAME_LENGTH)) };
  if (file.isMapping || !(await isArchive(file))) return void (yield file);
  const broken = (error: unknown): CodedError =>
    new CodedError(
      'invalid_archive',
      `${file.filename} cannot be read as a ZIP: ${messageOf(error)}. Create it again.`,
    );
  if (depth === MAX_NESTING) throw broken(`ZIPs may be nested ${MAX_NESTING} deep at most`);
  const zip = await openZip(file.path).catch((error: unknown) => Promise.reject(broken(error)));
  try {
    used.bytes += zip.entries.reduce((bytes, { sizeBytes }) => bytes + sizeBytes, 0);
    if (used.bytes > unpacking.maxBytes) {
      throw new CodedError(
        'trace_too_large',
        `${file.filename} unpacks to ${used.bytes} bytes, over the limit of ${unpacking.maxBytes}. Raise SMARTPERFETTO_TRACE_UPLOAD_MAX_BYTES.`,
      );
    }
    for (const entry of zip.entries) {
      const content = async function* (): AsyncGenerator<Uint8Array> {
        try {
          yield* (await entry.open()) as AsyncIterable<Uint8Array>;
        } catch (error) {
          throw broken(error);
        }
      };
      const staged = await unpacking.stage(content());
      try {
        const inner = { filename: `${file.filename}/${entry.name}`, path: staged.path };
        yield* filesIn(inner, unpacking, used, depth + 1);
      } finally {
        await staged.discard();
      }
    }
  } finally {
    zip.close();
  }
}
