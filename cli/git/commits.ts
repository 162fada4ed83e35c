// Questions about commits. They use git's plumbing, on which a user's configuration has no effect.
import { readFile } from 'node:fs/promises';
import { distinct } from '../../services/platform/collections.js';
import type { Git } from './git.js';

const MAX_ANCESTORS = 500;
const MAX_SHALLOW_ENDS = 20;
const MAX_LINE_COMMITS = 10_000;

export interface Authorship {
  author?: string;
  subject?: string;
  /** ISO 8601. */
  committedAt?: string;
}

export const isCommitId = (name = ''): boolean => /^(?!0+$)([\da-f]{40}|[\da-f]{64})$/.test(name);

/** The commit that a name stands for, if the clone has it. */
export const resolveCommit = async (git: Git, name?: string): Promise<string | undefined> =>
  !name || /^[-^]|\0|@\{/.test(name)
    ? undefined
    : git.answer(['rev-parse', '-q', '--verify', `${name}^{commit}`]);

/** From the commit's own text, which names them even where a shallow clone ends. */
export async function parentsOf(git: Git, commit: string): Promise<string[]> {
  const [header = ''] = (await git.text(['cat-file', 'commit', commit])).split('\n\n', 1);
  return header.match(/(?<=\nparent )[\da-f]+/g) ?? [];
}

export async function authorshipOf(git: Git, commit: string): Promise<Authorship> {
  const text = await git.text(['rev-list', '-1', '--format=%x00%an%x00%s%x00%cI', commit, '--']);
  const [, author, subject, committedAt] = text.split('\0');
  return { author, subject, committedAt };
}

/** Nearest first, and never a parent before its child. */
export async function ancestorsOf(git: Git, commit: string): Promise<string[]> {
  const listing = await git.text([
    'rev-list',
    '--date-order',
    '--parents',
    `-${MAX_ANCESTORS + 1}`,
    commit,
    '--',
  ]);
  const rows = listing.split('\n').map((row) => row.split(' '));
  const ancestors = rows.map(([id]) => id);
  for (const [end = ''] of rows.filter(({ length }) => length === 1).slice(0, MAX_SHALLOW_ENDS))
    ancestors.push(...(await parentsOf(git, end)));
  return distinct(ancestors).slice(1, MAX_ANCESTORS + 1);
}

/** The latest commit that `commit` shares with any of `others`. */
export const forkPoint = async (git: Git, commit: string, others: string[]): Promise<string | undefined> =>
  others.length > 0 ? git.answer(['merge-base', commit, ...others]) : undefined;

/** Whether a commit was once the tip of one of these, and did not come in by a merge. */
export async function isOnLineOf(git: Git, commit: string, tips: string[]): Promise<boolean> {
  if (tips.length === 0) return false;
  return (await git.text(['rev-list', '--first-parent', `-${MAX_LINE_COMMITS}`, ...tips, '--'])).includes(
    commit,
  );
}

/** Where a branch stands on the usual remotes or, if they lack it, here. */
export async function tipsOf(git: Git, branch: string): Promise<string[]> {
  const tipIn = (place: string) => resolveCommit(git, `refs/${place}/${branch}`);
  const published = distinct([await tipIn('remotes/upstream'), await tipIn('remotes/origin')]);
  return published.length > 0 ? published : distinct([await tipIn('heads')]);
}

/** By the last fetch or, if there has been none, by the cloning. */
export async function wasJustFetched(git: Git, commit: string): Promise<boolean> {
  const fetched = await readFile(await git.pathOf('FETCH_HEAD'), 'utf8').catch(() => undefined);
  return fetched?.includes(commit) ?? true;
}

export const currentBranch = async (git: Git): Promise<string | undefined> =>
  (await git.answer(['symbolic-ref', '-q', 'HEAD']))?.replace(/^refs\/heads\//, '');

export async function defaultBranch(git: Git): Promise<string> {
  const named = await git.answer(['symbolic-ref', '-q', 'refs/remotes/origin/HEAD']);
  return (
    named?.replace('refs/remotes/origin/', '') ?? ((await tipsOf(git, 'main')).length > 0 ? 'main' : 'master')
  );
}

export const isShallow = async (git: Git): Promise<boolean> =>
  (await git.text(['rev-parse', '--is-shallow-repository'])) === 'true';

/** Where the pages of commits and files begin, if the origin is a GitHub or a GitLab. It never holds credentials. */
export async function pagesOfOrigin(git: Git): Promise<string | undefined> {
  const origin = (await git.answer(['config', '--get', 'remote.origin.url'])) ?? '';
  const address = origin.includes('://') ? origin : `ssh://${origin.replace(':', '/')}`;
  if (!URL.canParse(address)) return undefined;
  const { protocol, host, hostname, pathname } = new URL(address);
  if (!/^git(hub|lab)\./.test(hostname)) return undefined;
  const site = protocol.startsWith('http') ? `${protocol}//${host}` : `https://${hostname}`;
  return site + pathname.replace(/(\.git)?\/*$/, '') + (hostname.startsWith('gitlab') ? '/-' : '');
}
