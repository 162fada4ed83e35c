import type { Readable } from 'node:stream';
import { sha256 } from '../hash.js';
import type { StagedBlob } from './staging.js';

export interface BlobKey {
  tenantId: string;
  sha256: string;
}

export interface ByteRange {
  start: number;
  /** Inclusive. */
  end: number;
}

export interface StoredFile {
  sha256: string;
  modifiedAt: Date;
}

/** Where the bytes are. It knows nothing of the database. */
export interface Store {
  /** Does the slow part of `put`, so call it before taking any lock. */
  prepare(tenantId: string, staged: Pick<StagedBlob, 'sha256' | 'path'>): Promise<void>;
  put(tenantId: string, staged: StagedBlob): Promise<void>;
  /** Where on this machine the file is during `withFile`. */
  path(key: BlobKey): string;
  withFile<T>(key: BlobKey, work: () => Promise<T>): Promise<T>;
  /** Rejects with the code ENOENT if there is no such file. */
  read(key: BlobKey, range?: ByteRange): Promise<Readable>;
  list(tenantId: string): AsyncIterable<StoredFile>;
  remove(key: BlobKey): Promise<void>;
  /** Returns where in the store the tenant's files were. */
  removeTenant(tenantId: string): Promise<string>;
  assertReachable(): Promise<void>;
  /** This process's copies, if the files themselves are elsewhere. */
  copies?: {
    readonly bytes: number;
    /** Removes those of the files whose names begin so. */
    forget(namePrefix: string): void;
  };
  close(): Promise<void>;
}

/** Tenant ids come from callers, and some file systems ignore case: the folder is named by a hash. */
export const folderOf = (tenantId: string): string => `blobs/${sha256(tenantId).slice(0, 32)}`;

/** The same in a folder and in a bucket, so any tool can copy one to the other. */
export const nameOf = (key: BlobKey): string =>
  `${folderOf(key.tenantId)}/${key.sha256.slice(0, 2)}/${key.sha256}`;

export const hashIn = (name: string): string | undefined => /(?:^|[/\\])([\da-f]{64})$/.exec(name)?.[1];
