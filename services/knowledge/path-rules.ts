import { posix } from 'node:path';
import picomatch from 'picomatch';
import { CodedError } from '../platform/errors.js';
import { MIB } from '../platform/settings/kinds.js';

export interface Limits {
  extensions: string[];
  maxFiles: number;
  maxBytes: number;
}

export const CODEBASE_LIMITS: Limits = {
  extensions:
    'java kt kts c cc cpp cxx h hpp rs go py gradle mk bp rc te conf properties aidl proto xml'.split(' '),
  maxFiles: 50_000,
  maxBytes: 256 * MIB,
};
export const WIKI_LIMITS: Limits = { extensions: ['md'], maxFiles: 5000, maxBytes: 64 * MIB };

const EXCLUDED =
  /(^|\/)(\.git|\.gradle|\.idea|node_modules|build|out|target|secrets|\.env[^/]*)(\/|$)|\.(log|bak)$/i;
/** Each one more multiplies the time that a match can take. */
const MAX_WILDCARDS = 4;

export interface Narrowing {
  pathFilters?: string[];
  excludeGlobs?: string[];
  pathPrefix?: string;
}

export interface PathRules extends Limits {
  /** Whether the filters select the path, or something below it. */
  isSelected(path: string): boolean;
  isExcluded(path: string): boolean;
  hasExtension(path: string): boolean;
}

/** A filter or glob with forward slashes, as the paths that it is matched with. */
export function relativePath(given: string, field: string): string {
  const path = given.replaceAll('\\', '/').trim();
  if (!path || /^(\/|[a-z]:)/i.test(path) || path.split('/').includes('..'))
    throw new CodedError('invalid_request', `${field} takes paths relative to the root, without "..".`);
  return posix.normalize(path).replace(/\/$/, '');
}

export function checkedGlob(given: string): string {
  const glob = relativePath(given, 'excludeGlobs');
  if (/[()|]/.test(glob) || (glob.match(/\*+|\{/g) ?? []).length > MAX_WILDCARDS)
    throw new CodedError(
      'invalid_request',
      `A glob may have ${MAX_WILDCARDS} of *, ** and {} at most, and no parenthesis or bar.`,
    );
  return glob;
}

const overlap = (a: string, b: string): boolean =>
  b === '.' || `${a}/`.startsWith(`${b}/`) || b.startsWith(`${a}/`);

export function pathRules(
  limits: Limits,
  { pathFilters = [], excludeGlobs = [], pathPrefix = '.' }: Narrowing = {},
): PathRules {
  // As in .gitignore, a glob without a slash applies in every folder.
  const matchesGlob = picomatch(
    excludeGlobs.map((glob) => (glob.includes('/') ? glob : `**/${glob}`)),
    { dot: true, nonegate: true },
  );
  return {
    ...limits,
    isSelected: (path) =>
      overlap(path, pathPrefix) &&
      (pathFilters.length === 0 || pathFilters.some((filter) => overlap(path, filter))),
    isExcluded: (path) => EXCLUDED.test(path) || matchesGlob(path),
    hasExtension: (path) => limits.extensions.includes(posix.extname(path).slice(1).toLowerCase()),
  };
}
