// The versions whose Skills a replay can be checked with: today's, and each release's own from skills/released.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import semver from 'semver';
import type { DataEnvelope } from '../../../../schemas/generated/skills.js';
import { builtIns, shelvesOf, type Shelves } from '../../../analysis/skills/built-ins.js';
import { Catalog, type CatalogFile } from '../../../analysis/skills/catalog.js';
import { evidenceIdOf } from '../../../analysis/skills/envelope.js';
import { fingerprint } from '../../../platform/hash.js';
import { packagePath } from '../../../platform/package-info.js';
import { runtimeOf, type Runtime } from './released-runtimes.js';

export interface Version {
  /** Such as `0.1.0 (2e5b86b)`. Today's has none. */
  release?: string;
  catalog: Catalog;
  sqlPackageHash: string;
  runtime: Runtime;
}

/** What scripts/snapshot-skills.js writes. */
interface Snapshot {
  version: string;
  commit: string;
  /** By their paths in `skills/`. */
  files: Record<string, string>;
}

function snapshots(): Snapshot[] {
  const folder = packagePath('skills/released');
  return readdirSync(folder)
    .filter((name) => name.endsWith('.json.gz'))
    .map((name) => JSON.parse(gunzipSync(readFileSync(join(folder, name))).toString()) as Snapshot)
    .sort((a, b) => semver.rcompare(a.version, b.version));
}

/** Newest first, each with the files that the user added. */
export function knownVersions(added: CatalogFile[] = []): Version[] {
  const versionOf = (shelves: Shelves, commit?: string): Version => ({
    catalog: new Catalog({}, shelves).with(added),
    sqlPackageHash: fingerprint(shelves.sqlPackage()),
    runtime: runtimeOf(commit),
  });
  return [
    versionOf(builtIns()),
    ...snapshots().map(({ version, commit, files }) => {
      const shelves = shelvesOf(Object.keys(files), (path) => files[path] ?? '');
      return { ...versionOf(shelves, commit), release: `${version} (${commit})` };
    }),
  ];
}

/**
 * The versions that may have made the tables of one call. A step's evidence id hashes the SQL package, which two
 * versions may share. The ids of free SQL and of redacted queries tell nothing, so any version may have made those.
 */
export function makersOf(tables: DataEnvelope[], versions: Version[]): Version[] {
  const named = versions.filter(({ sqlPackageHash }) =>
    tables.some(({ meta, data }) => evidenceIdOf({ ...meta, sqlPackageHash }, data) === meta.evidenceRefId),
  );
  return named.length > 0 ? named : versions;
}
