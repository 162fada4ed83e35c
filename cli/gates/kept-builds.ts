// A branch's last few builds in a folder, which a CI caches or archives where there is no server.
import { existsSync } from 'node:fs';
import { copyFile, mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join, resolve, sep } from 'node:path';
import type { GateBase } from '../../schemas/generated/gates/gates.js';
import { gateWording } from '../../services/gates/core/index.js';
import { CodedError, messageOf } from '../../services/platform/errors.js';
import { fingerprint } from '../../services/platform/hash.js';
import type { Identity } from '../ci/identity.js';
import { buildFilesWith } from '../local-files.js';

/** Enough for a retry to meet the commit before it, and for a proposal whose base has just been passed. */
const MAX_KEPT = 3;
const [ABOUT, OUTPUT, MAPPING] = ['build.json', 'output', 'mapping.txt'];

type Build = Pick<Identity, 'base' | 'ancestors' | 'committedAt'> & { commit: string; branch: string };

interface Kept {
  folder: string;
  commit: string;
  /** Its commit's, or else when it was kept. */
  time: number;
  keptAt: number;
}

const folderOf = (root: string, { branch, commit }: { branch: string; commit: string }): string =>
  join(root, fingerprint([branch, commit]).slice(0, 16));

const timeOf = ({ committedAt = '' }: Build): number => Date.parse(committedAt) || Date.now();

/** Newest first. Whatever else is in the folder is neither read nor removed. */
async function keptIn(root: string, branch: string): Promise<Kept[]> {
  const kept: Kept[] = [];
  for (const name of await readdir(root).catch(() => [])) {
    const folder = join(root, name);
    const about = await readFile(join(folder, ABOUT), 'utf8')
      .then((text) => JSON.parse(text) as Kept | null)
      .catch(() => null);
    if (about && folder === folderOf(root, { branch, commit: about.commit })) kept.push({ ...about, folder });
  }
  return kept.sort((a, b) => b.time - a.time || b.keptAt - a.keptAt);
}

export async function keptBaseline(
  root: string,
  branch: string,
  build: Build,
): Promise<{ path?: string; mapping?: string; base: GateBase }> {
  const { base, ancestors } = build;
  const others = (await keptIn(root, branch)).filter(({ commit }) => commit !== build.commit);
  const lineage =
    base === undefined
      ? ancestors
      : ancestors.includes(base)
        ? ancestors.slice(ancestors.indexOf(base))
        : [base];
  const related = lineage.map((commit) => others.find((kept) => kept.commit === commit)).find(Boolean);
  // On the branch itself, a later commit is never a baseline.
  const chosen = related ?? others.find(({ time }) => build.branch !== branch || time <= timeOf(build));
  const found = {
    branch,
    commit: chosen?.commit,
    at: base,
    isUnplaced: base === undefined || related ? undefined : true,
  };
  const mapping = chosen && join(chosen.folder, MAPPING);
  return {
    path: chosen && join(chosen.folder, OUTPUT),
    mapping: mapping && existsSync(mapping) ? mapping : undefined,
    base: { ...found, note: gateWording.noteOnBase(found) },
  };
}

export function checkApart(root: string, candidate: string): void {
  const [kept, measured] = [resolve(root) + sep, resolve(candidate) + sep];
  if (kept.startsWith(measured) || measured.startsWith(kept))
    throw new CodedError(
      'invalid_request',
      'The folder of --keep and the candidate must not lie within each other.',
    );
}

export async function keepBuild(
  root: string,
  candidate: string,
  build: Build,
  mapping?: string,
): Promise<void> {
  const folder = folderOf(root, build);
  const unfinished = `${folder}.part`;
  const remove = (path: string) => rm(path, { recursive: true, force: true });
  try {
    await remove(unfinished);
    for await (const { filename, path, isMapping } of buildFilesWith(candidate, mapping)) {
      const target = isMapping ? join(unfinished, MAPPING) : join(unfinished, OUTPUT, filename);
      await mkdir(dirname(target), { recursive: true });
      await copyFile(path, target);
    }
    const { commit, branch } = build;
    await writeFile(
      join(unfinished, ABOUT),
      JSON.stringify({ commit, branch, time: timeOf(build), keptAt: Date.now() }),
    );
    await remove(folder);
    await rename(unfinished, folder);
    for (const old of (await keptIn(root, branch)).slice(MAX_KEPT)) await remove(old.folder);
  } catch (error) {
    throw new CodedError('invalid_request', `Cannot keep the build in ${root}: ${messageOf(error)}.`);
  }
}
