import { constants, type Dirent, type Stats } from 'node:fs';
import { lstat, open, opendir, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import type { CodebasePreview } from '../../schemas/generated/knowledge/codebases.js';
import { liesUnder, realPlace } from '../platform/paths.js';
import type { PathRules } from './path-rules.js';
import { blocked } from './roots.js';

const MAX_FILE_BYTES = 200 * 1024;
const MAX_ENTRIES = 200_000;
const MAX_FOLDERS = 50_000;
const PREVIEWED = 200;

type Skipped = CodebasePreview['skippedFiles'][number];

export interface AcceptedFile {
  relativePath: string;
  sizeBytes: number;
  identity: string;
}

export interface Listing {
  root: string;
  rules: PathRules;
  accepted: AcceptedFile[];
  skipped: Skipped[];
}

const identityOf = ({ dev, ino, size, mtimeMs, ctimeMs }: Stats): string =>
  [dev, ino, size, mtimeMs, ctimeMs].join();
const byPath = (a: { relativePath: string }, b: typeof a): number =>
  a.relativePath < b.relativePath ? -1 : 1;

/** Lists a folder without reading any file. No link is followed: what one inside the root leads to has its own path. */
export async function listFiles(root: string, rules: PathRules): Promise<Listing> {
  const listing: Listing = { root, rules, accepted: [], skipped: [] };
  const folders = [''];
  let [entries, bytes] = [0, 0];

  async function admit(relativePath: string, entry: Dirent): Promise<Skipped['reason'] | undefined> {
    const path = join(root, relativePath);
    if (rules.isExcluded(relativePath)) return 'excluded';
    if (entry.isSymbolicLink())
      return liesUnder(root, await realPlace(path)) ? 'excluded' : 'symlink_outside_root';
    if (entry.isDirectory()) return void folders.push(relativePath);
    if (!rules.hasExtension(relativePath)) return 'extension_not_allowed';
    const stats = await lstat(path).catch(() => undefined);
    if (!stats?.isFile()) return 'unreadable';
    if (stats.size > MAX_FILE_BYTES) return 'file_too_large';
    bytes += stats.size;
    listing.accepted.push({ relativePath, sizeBytes: stats.size, identity: identityOf(stats) });
  }

  for (const folder of folders) {
    const opened = await opendir(join(root, folder)).catch(() => undefined);
    if (!opened) listing.skipped.push({ relativePath: folder, reason: 'unreadable' });
    const visit = async (entry: Dirent): Promise<void> => {
      if (++entries > MAX_ENTRIES || folders.length > MAX_FOLDERS) throw blocked('too_many_paths');
      const relativePath = folder ? `${folder}/${entry.name}` : entry.name;
      const reason = rules.isSelected(relativePath) && (await admit(relativePath, entry));
      if (reason) listing.skipped.push({ relativePath, reason });
      if (listing.accepted.length > rules.maxFiles) throw blocked('too_many_files');
      if (bytes > rules.maxBytes) throw blocked('total_bytes_exceeded');
    };
    for await (const entry of opened ?? []) await visit(entry);
  }
  listing.accepted.sort(byPath);
  listing.skipped.sort(byPath);
  return listing;
}

export const previewOf = ({ accepted, skipped }: Listing): CodebasePreview => ({
  blocked: false,
  acceptedFileCount: accepted.length,
  skippedFileCount: skipped.length,
  acceptedFiles: accepted
    .slice(0, PREVIEWED)
    .map(({ relativePath, sizeBytes }) => ({ relativePath, sizeBytes })),
  skippedFiles: skipped.slice(0, PREVIEWED),
});

export type FileContent =
  { bytes: Buffer; text: string } | { reason: 'unreadable' | 'changed_since_listing' | 'binary_file' };

/** Reads a file only if what was opened is the very file that was listed, in the same place. */
export async function readListed(
  root: string,
  { relativePath, sizeBytes, identity }: AcceptedFile,
): Promise<FileContent> {
  const path = join(root, relativePath);
  // Without O_NONBLOCK, a pipe put in the file's place would hold the call for ever.
  const file = await open(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK).catch(
    () => undefined,
  );
  if (!file) return { reason: 'unreadable' };
  try {
    // Linux tells where the open file is, which no later swap of a folder can falsify.
    const place = await realpath(process.platform === 'linux' ? `/proc/self/fd/${file.fd}` : path).catch(
      () => undefined,
    );
    const isAsListed = async (): Promise<boolean> => identityOf(await file.stat()) === identity;
    if (place !== path || !(await isAsListed())) return { reason: 'changed_since_listing' };
    const { buffer: bytes, bytesRead } = await file.read(Buffer.alloc(sizeBytes), 0, sizeBytes, 0);
    if (bytesRead < sizeBytes || !(await isAsListed())) return { reason: 'changed_since_listing' };
    const text = legacyHookDecode(bytes).replaceAll(/\r\n?/g, '\n');
    return text.includes('\0') ? { reason: 'binary_file' } : { bytes, text };
  } finally {
    await file.close();
  }
}
