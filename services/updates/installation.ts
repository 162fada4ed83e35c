import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { sep } from 'node:path';
import { promisify } from 'node:util';
import { z } from 'zod';
import type { Distribution } from '../../schemas/generated/updates.js';
import { packagePath } from '../platform/package-info.js';

export interface Manifest {
  name: string;
  version: string;
  repository?: unknown;
}

export interface Installation {
  manifest: Manifest;
  distribution: Distribution;
  commit?: string;
}

const Repository = z.union([z.string(), z.object({ url: z.string() }).transform(({ url }) => url)]);
const ON_GITHUB =
  /^(?:github:|git@github\.com:|(?:git\+)?(?:https?|git|ssh):\/\/(?:git@)?github\.com\/)?([a-z\d][\w-]*\/(?!\.+$)[\w.-]+?)(?:\.git)?\/?$/i;

/** `owner/name`, if package.json's `repository` is on GitHub, in any of the ways that npm lets it be written. */
export const gitHubRepository = (repository: unknown): string | undefined =>
  ON_GITHUB.exec(Repository.safeParse(repository).data ?? '')?.[1];

const checkedOutCommit = (): Promise<string | undefined> =>
  promisify(execFile)('git', ['rev-parse', 'HEAD'], { cwd: packagePath(), timeout: 5000 }).then(
    ({ stdout }) => stdout.trim(),
    () => undefined,
  );

export async function thisInstallation(): Promise<Installation> {
  const manifest = JSON.parse(readFileSync(packagePath('package.json'), 'utf8')) as Manifest;
  if (existsSync(packagePath('.git')))
    return { manifest, distribution: 'source', commit: await checkedOutCommit() };
  if (packagePath().split(sep).includes('node_modules')) return { manifest, distribution: 'npm' };
  const isContainer = ['/.dockerenv', '/run/.containerenv'].some((marker) => existsSync(marker));
  return { manifest, distribution: isContainer ? 'docker' : 'source' };
}
