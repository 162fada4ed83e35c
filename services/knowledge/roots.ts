import { stat } from 'node:fs/promises';
import { isAbsolute, resolve } from 'node:path';
import type { CodebasePreview } from '../../schemas/generated/knowledge/codebases.js';
import { CodedError } from '../platform/errors.js';
import { isInRoots, realPlace } from '../platform/paths.js';
import type { RegisteredSource } from './registrations.js';

type Reason = NonNullable<CodebasePreview['blockedReason']>;

const NARROW = 'Register a smaller folder, or narrow it with pathFilters.';
const ADVICE: Record<Reason, string> = {
  root_not_found: "Give the absolute path of a folder on the server's machine.",
  root_outside_allowlist:
    'Folders are read only under SMARTPERFETTO_CODEBASE_ROOTS, and wikis under SMARTPERFETTO_KNOWLEDGE_ROOTS.',
  codebase_root_realpath_drift:
    'The path leads somewhere else than when it was registered. Register it again.',
  too_many_files: NARROW,
  too_many_paths: NARROW,
  total_bytes_exceeded: NARROW,
};

/** Clients read the reason from `error`, so what to do is in `details`. */
export function blocked(reason: Reason): CodedError {
  const preview: CodebasePreview = {
    blocked: true,
    blockedReason: reason,
    acceptedFileCount: 0,
    skippedFileCount: 0,
    acceptedFiles: [],
    skippedFiles: [],
  };
  return new CodedError('source_root_blocked', reason, { details: ADVICE[reason], preview });
}

/** A folder's real path, if it may be read. Outside the roots all paths get one answer. */
export async function allowedRoot(path: string, roots: string[] | 'picked'): Promise<string> {
  if (!isAbsolute(path)) throw blocked('root_not_found');
  const place = await realPlace(resolve(path));
  if (roots !== 'picked' && !(await isInRoots(place, roots))) throw blocked('root_outside_allowlist');
  if (!(await stat(place).catch(() => undefined))?.isDirectory()) throw blocked('root_not_found');
  return place;
}

/** The same for a registration, whose folder may have moved or lost its place in the allowed roots since. */
export async function registeredRoot(source: RegisteredSource, roots: string[]): Promise<string> {
  if ((await realPlace(resolve(source.root_path))) !== source.real_root)
    throw blocked('codebase_root_realpath_drift');
  const root = await allowedRoot(
    source.real_root,
    source.root_authorization === 'native_picker' ? 'picked' : roots,
  );
  if (root !== source.real_root) throw blocked('codebase_root_realpath_drift');
  return root;
}
