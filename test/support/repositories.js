// Git repositories that tests build. They lie outside this project's own, and read nobody's configuration.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { devNull, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

export const GIT_ENV = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: '1' };

export function scratchFolder(t) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'tracehound-test-')));
  t.teardown(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A file whose content is null is deleted. */
export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    if (content === null) rmSync(path);
    else writeFileSync(path, content);
  }
}

/** Commits are a minute apart, from the start of 2026. */
let minutes = 0;

function repositoryAt(t, folder) {
  function git(args, author = 'Author One') {
    const date = new Date(Date.UTC(2026, 0, 1, 0, minutes)).toISOString();
    const env = { ...GIT_ENV };
    for (const role of ['AUTHOR', 'COMMITTER'])
      Object.assign(env, {
        [`GIT_${role}_NAME`]: author,
        [`GIT_${role}_EMAIL`]: 'test@example.com',
        [`GIT_${role}_DATE`]: date,
      });
    return execFileSync('git', args, { cwd: folder, env, encoding: 'utf8', stdio: 'pipe' }).trim();
  }
  function committing(args, author) {
    minutes++;
    git(args, author);
    return git(['rev-parse', 'HEAD']);
  }
  return {
    folder,
    git: (...args) => git(args),
    write: (files) => writeFiles(folder, files),
    commit(files = {}, subject = 'Change something', author = undefined) {
      writeFiles(folder, files);
      if (Object.keys(files).length > 0) git(['add', '-A']);
      return committing(['commit', '-q', '--allow-empty', '-m', subject], author);
    },
    merge: (commit) => committing(['merge', '-q', '--no-ff', '-m', 'Merge', commit]),
    /** As a CI does: one commit is fetched, and checked out with a detached head. */
    fetched(commit, depth) {
      const clone = newRepository(t);
      clone.git('remote', 'add', 'origin', `file://${folder}`);
      clone.git('fetch', '-q', `--depth=${depth}`, 'origin', commit);
      clone.git('checkout', '-q', commit);
      return clone;
    },
    cloned() {
      const clone = repositoryAt(t, scratchFolder(t));
      clone.git('clone', '-q', folder, '.');
      return clone;
    },
  };
}

export function newRepository(t) {
  const repository = repositoryAt(t, scratchFolder(t));
  repository.git('init', '-q', '-b', 'main', '--template=');
  return repository;
}
