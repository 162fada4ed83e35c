import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import type {
  PackAsset,
  PackManifest,
  PackPreview,
  PackProblem,
} from '../../../../schemas/generated/skill-library/packs.js';
import { fingerprint, sha256 } from '../../../platform/hash.js';
import { isSkillFile, keyOf, type Catalog, type CatalogFile } from '../catalog.js';
import type { SourceFile } from '../parse.js';
import type { Row } from '../rows.js';
import { checkAddition, parseFiles, type Verdict } from '../vet.js';
import { openFolder, type PackFolder } from './folder.js';
import {
  checkManifest,
  checkTotals,
  MANIFEST_NAME,
  PACK_LIMITS,
  PackRefusal,
  parseManifest,
  problem,
} from './manifest.js';
import { kindAt, pathProblem } from './paths.js';

/** Skills and fragments are held in memory, so they have a lower limit than docs. */
export const MAX_LIBRARY_BYTES = 16 << 20;
const MAX_WARNINGS = 100;
const REPACK = 'If the change is meant, run "tracehound skills pack"';

/** A folder as it was read. What is installed is these bytes, the ones that were checked. */
export interface Pack extends Verdict {
  manifest?: PackManifest;
  assets: (PackAsset & { content: Uint8Array })[];
  files: CatalogFile[];
}

export const toSourceFile = (path: string, content: Uint8Array, packId?: string): SourceFile => ({
  path,
  source: legacyHookDecode(content),
  packId,
});

function contentProblem(
  { path, sha256: hash, sizeBytes }: PackAsset,
  content: Buffer,
): PackProblem | undefined {
  const text = content.toString('latin1');
  if (text.startsWith('#!/') || text.startsWith('\x7fELF'))
    return problem('invalid_asset', path, 'is executable, and a pack may hold no code');
  if (content.length === sizeBytes && sha256(content) === hash) return undefined;
  const differsInLineEnds = ['\n', '\r\n'].some(
    (end) => sha256(Buffer.from(text.replaceAll(/\r?\n/g, end), 'latin1')) === hash,
  );
  const remedy = differsInLineEnds
    ? `Only its line endings differ, as after a checkout by Git on Windows. ${REPACK}`
    : REPACK;
  return content.length === sizeBytes
    ? problem('asset_hash_mismatch', path, `its SHA-256 is not the manifest's. ${remedy}`)
    : problem(
        'asset_size_mismatch',
        path,
        `has ${content.length} bytes, not the manifest's ${sizeBytes}. ${remedy}`,
      );
}

async function readAssets(folder: PackFolder, manifest: PackManifest): Promise<Pack['assets']> {
  const declared = new Set([MANIFEST_NAME, ...manifest.assets.map(({ path }) => path)]);
  const problems = [...folder.sizes.keys()]
    .filter((path) => !declared.has(path))
    .map((path) =>
      problem('undeclared_asset', path, pathProblem(path) ?? `is not in the manifest. ${REPACK}`),
    );
  checkTotals(
    manifest.assets.map(({ path }) => Math.min(folder.sizes.get(path) ?? 0, PACK_LIMITS.assetBytes)),
  );
  const assets: Pack['assets'] = [];
  for (const asset of manifest.assets) {
    if (!folder.sizes.has(asset.path)) {
      problems.push(problem('missing_asset', asset.path, 'is in the manifest, but not in the folder'));
      continue;
    }
    const content = await folder.read(asset.path);
    const found = contentProblem(asset, content);
    if (found) problems.push(found);
    assets.push({ ...asset, content });
  }
  if (problems.length > 0) throw new PackRefusal(problems);
  return assets;
}

async function read(sourcePath: string, manifestOf: (folder: PackFolder) => Promise<Row>): Promise<Pack> {
  let manifest: PackManifest | undefined;
  try {
    const folder = await openFolder(sourcePath);
    const { packId, trust } = (manifest = checkManifest(await manifestOf(folder)));
    const assets = await readAssets(folder, manifest);
    const code = assets.filter(({ kind }) => kind !== 'doc');
    if (code.reduce((sum, { sizeBytes }) => sum + sizeBytes, 0) > MAX_LIBRARY_BYTES) {
      const what = `the Skills and fragments are larger than ${MAX_LIBRARY_BYTES >> 20} MiB in all`;
      throw new PackRefusal([problem('asset_total_too_large', MANIFEST_NAME, what)]);
    }
    const parsed = await parseFiles(code.map(({ path, content }) => toSourceFile(path, content, packId)));
    if (trust?.signature) parsed.warnings.unshift(`${MANIFEST_NAME}: its signature is not verified.`);
    return { ...parsed, manifest, assets };
  } catch (error) {
    if (!(error instanceof PackRefusal)) throw error;
    return { manifest, assets: [], files: [], errors: error.problems, warnings: [] };
  }
}

const storedManifest = async (folder: PackFolder): Promise<Row> =>
  parseManifest(await folder.read(MANIFEST_NAME, PACK_LIMITS.manifestBytes));

/** Reads a pack, and checks all that can be told without knowing where it will be used. */
export const readPack = (sourcePath: string): Promise<Pack> =>
  read(sourcePath, (folder) => {
    if (folder.sizes.has(MANIFEST_NAME)) return storedManifest(folder);
    const what = 'is not in the folder. "tracehound skills pack" writes it';
    throw new PackRefusal([problem('missing_manifest', MANIFEST_NAME, what)]);
  });

/** The same under a new manifest, which lists what the folder holds and keeps the fields of any old one. */
export const draftPack = (sourcePath: string, defaults: Row, fields: Row): Promise<Pack> =>
  read(sourcePath, async (folder) => {
    const paths = [...folder.sizes.keys()].filter((path) => path !== MANIFEST_NAME).sort();
    const misplaced = paths.flatMap((path) => {
      const cause = pathProblem(path);
      return cause ? [problem('invalid_asset_path', path, cause)] : [];
    });
    if (misplaced.length > 0) throw new PackRefusal(misplaced);
    checkTotals(paths.map((path) => folder.sizes.get(path) ?? 0));
    const assets = [];
    for (const path of paths) {
      const content = await folder.read(path);
      assets.push({ kind: kindAt(path), path, sha256: sha256(content), sizeBytes: content.length });
    }
    const earlier = folder.sizes.has(MANIFEST_NAME) ? await storedManifest(folder) : {};
    return { ...defaults, ...earlier, ...fields, assets };
  });

/** The verdict on a pack that is to join `catalog`. */
export function previewPack(sourcePath: string, pack: Pack, catalog: Catalog): PackPreview {
  const { manifest, files } = pack;
  const added = pack.errors.length > 0 ? { errors: [], warnings: [] } : checkAddition(files, catalog);
  const errors = [...pack.errors, ...added.errors];
  const assets = manifest?.assets.toSorted((a, b) => (a.path < b.path ? -1 : 1)) ?? [];
  const pathsOf = (wanted: PackAsset['kind']) =>
    assets.filter(({ kind }) => kind === wanted).map(({ path }) => path);
  return {
    success: errors.length === 0,
    sourcePath,
    ...(manifest && { manifest, manifestHash: fingerprint(manifest), contentHash: fingerprint(assets) }),
    skillIds: files.filter(isSkillFile).map(keyOf).sort(),
    fragmentKeys: pathsOf('fragment'),
    docPaths: pathsOf('doc'),
    errors,
    warnings: [...pack.warnings, ...added.warnings].slice(0, MAX_WARNINGS),
  };
}
