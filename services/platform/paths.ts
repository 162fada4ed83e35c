import { realpath } from 'node:fs/promises';
import { isAbsolute, relative, resolve, sep } from 'node:path';

export function liesUnder(root: string, path: string): boolean {
  const way = relative(root, path);
  return !isAbsolute(way) && way.split(sep)[0] !== '..';
}

/** Where a path really leads. For one that does not exist, where its nearest parent does, and on from there. */
export async function realPlace(path: string): Promise<string> {
  const parent = resolve(path, '..');
  if (parent === path) return path;
  return realpath(path).catch(async () => resolve(await realPlace(parent), relative(parent, path)));
}

/** Whether a real place is in one of the folders that the operator allows. */
export async function isInRoots(place: string, roots: string[]): Promise<boolean> {
  const realRoots = await Promise.all(roots.map((root) => realPlace(resolve(root))));
  return realRoots.some((root) => liesUnder(root, place));
}
