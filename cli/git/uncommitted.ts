// Uncommitted changes as a commit, which lives in a scratch folder and leaves the user's repository as it was.
import { delimiter, join } from 'node:path';
import type { Git } from './git.js';

const SCRATCH_AUTHOR = {
  GIT_AUTHOR_NAME: 'Tracehound',
  GIT_AUTHOR_EMAIL: 'tracehound@localhost',
  GIT_COMMITTER_NAME: 'Tracehound',
  GIT_COMMITTER_EMAIL: 'tracehound@localhost',
};

export interface Uncommitted {
  /** Sees the scratch commit too. */
  git: Git;
  commit: string;
  /** Equal for equal changes, so that their runs are repeats. */
  name: string;
}

/** New files count only under `src/`. Elsewhere they are mostly results and reports, such as our own. */
async function changedPaths(git: Git): Promise<string[]> {
  const status = await git.bytes([
    'status',
    '--porcelain',
    '-z',
    '-uall',
    '--no-renames',
    '--ignore-submodules=dirty',
  ]);
  // Latin-1 keeps the bytes of any name.
  return status
    .toString('latin1')
    .split('\0')
    .filter((entry) => (entry.startsWith('??') ? /(^...|\/)src\/.*[^/]$/s.test(entry) : entry !== ''))
    .map((entry) => entry.slice(3));
}

export async function uncommittedChanges(
  real: Git,
  head: string,
  scratch: string,
): Promise<Uncommitted | undefined> {
  const paths = await changedPaths(real);
  if (paths.length === 0) return undefined;
  const objects = await real.pathOf('objects');
  const git = real.with({
    env: {
      ...SCRATCH_AUTHOR,
      GIT_INDEX_FILE: join(scratch, 'index'),
      GIT_OBJECT_DIRECTORY: scratch,
      GIT_ALTERNATE_OBJECT_DIRECTORIES: objects.includes(delimiter) ? JSON.stringify(objects) : objects,
    },
  });
  await git.text(['read-tree', head]);
  const list = Buffer.from(paths.join('\0') + '\0', 'latin1');
  await git.text(['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], list);
  const tree = await git.text(['write-tree']);
  const commit = await git.text([
    'commit-tree',
    '--no-gpg-sign',
    '-p',
    head,
    '-m',
    'Uncommitted changes',
    tree,
  ]);
  return { git, commit, name: `${head.slice(0, 12)}-dirty-${tree.slice(0, 8)}` };
}
