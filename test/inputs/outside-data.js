// The files that others recorded and published, which are not ours to ship: where they are kept, and where from.
import { existsSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';

const ROOT = join(import.meta.dirname, '../..');
/** One copy can serve every clone that stands beside it. */
const BESIDE_THE_CLONE = join(ROOT, '../shared/data');

export const OUTSIDE_DIR = resolve(
  process.env.TEST_DATA_DIR ||
    (existsSync(join(BESIDE_THE_CLONE, 'macrobenchmark')) ? BESIDE_THE_CLONE : join(ROOT, 'test/data')),
);

/**
 * A file of a source is `from` (by default, its own name) in the source's `folder` at its `commit`. One that the
 * repository keeps elsewhere has a `url`. Every `path`, and every key of `notDownloadable`, starts at OUTSIDE_DIR.
 */
export function readManifest(file = join(ROOT, 'scripts/download-data.json')) {
  const { repositoryHost, sources, notDownloadable } = JSON.parse(readFileSync(file, 'utf8'));
  const files = sources.flatMap(({ repository, commit, licence, folder, files }) =>
    Object.entries(files).map(([path, { from = basename(path), url, bytes, sha256 }]) => {
      const segments = [repository, commit, folder ?? [], from].flat().join('/').split('/');
      url ??= `${repositoryHost}/${segments.map(encodeURIComponent).join('/')}`;
      return { path, url, bytes, sha256, repository, licence };
    }),
  );
  return { files, notDownloadable };
}
