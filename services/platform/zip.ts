import { Readable } from 'node:stream';

const MAX_ENTRIES = 10_000;
/** Folders, and what file managers and people add to them. */
const CLUTTER =
  /\/$|(^|\/)(__MACOSX\/|\.[^/]*$|(thumbs\.db|desktop\.ini|readme[^/]*|licen[cs]e[^/]*|[^/]*\.md)$)/i;

export interface ZipEntry {
  /** A label, never a path on this machine. */
  name: string;
  /** The stream fails if it gives more. */
  sizeBytes: number;
  open(): Promise<Readable>;
}

export interface Zip {
  entries: ZipEntry[];
  hasClutter: boolean;
  close(): void;
}

/** It begins with a member or, if it has none, with its end. */
export const isZip = (head: Uint8Array): boolean =>
  ['PK\x03\x04', 'PK\x05\x06'].includes(Buffer.from(head.subarray(0, 4)).toString('latin1'));

/** Lists a ZIP's files without unpacking any. */
export async function openZip(path: string): Promise<Zip> {
  const { default: yauzl } = await import('yauzl');
  const zip = await yauzl.openPromise(path, { autoClose: false });
  try {
    if (zip.entryCount > MAX_ENTRIES) throw new Error(`it has more than ${MAX_ENTRIES} entries`);
    const entries: ZipEntry[] = [];
    for await (const entry of zip.eachEntry()) {
      if (CLUTTER.test(entry.fileName)) continue;
      entries.push({
        name: entry.fileName,
        sizeBytes: entry.uncompressedSize,
        // Some programs mark an empty member as deflated and write no stream for it.
        open: async () =>
          entry.compressedSize + entry.uncompressedSize > 0
            ? zip.openReadStreamPromise(entry)
            : Readable.from([]),
      });
    }
    return { entries, hasClutter: entries.length < zip.entryCount, close: () => zip.close() };
  } catch (error) {
    zip.close();
    throw error;
  }
}
