import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import type {
  PackAsset,
  PackManifest,
  PackProblem,
} from '../../../../schemas/generated/skill-library/packs.js';
import { messageOf } from '../../../platform/errors.js';
import { isRow, type Row } from '../rows.js';
import { kindAt, KINDS, pathProblem, portablePath } from './paths.js';

const MIB = 1 << 20;
export const MANIFEST_NAME = 'smartperfetto-skill-pack.json';
export const PACK_LIMITS = { assets: 512, assetBytes: 20 * MIB, totalBytes: 100 * MIB, manifestBytes: MIB };

const matches = (pattern: RegExp) => (value: unknown) => typeof value === 'string' && pattern.test(value);
const isText = matches(/^(?=\s*\S)[^\0\p{Cs}]{1,4000}$/u);
const TEXT = 'text of 1 to 4,000 characters';

/** Each field with its code, its test and what it must be. */
const FIELDS: [string, string, (value: unknown) => boolean, string][] = [
  ['schemaVersion', 'invalid_schema_version', (value) => value === 1, '1'],
  ['packId', 'invalid_pack_id', matches(/^(?!\.+$)[\w.-]{1,96}$/), '1 to 96 letters, digits or any of _ . -'],
  [
    'version',
    'invalid_version',
    matches(/^(?!\.+$)[\w.+-]{1,96}$/),
    '1 to 96 letters, digits or any of _ . + -',
  ],
  ['name', 'invalid_name', isText, TEXT],
  ['publisher', 'invalid_publisher', isText, TEXT],
  ['description', 'invalid_description', isText, TEXT],
  ['license', 'invalid_license', isText, TEXT],
  [
    'compatibility',
    'invalid_compatibility',
    (value) => isRow(value) && isText(value.smartPerfettoMinVersion),
    'an object with the text "smartPerfettoMinVersion"',
  ],
  [
    'trust',
    'invalid_manifest',
    (value) => value === undefined || (isRow(value) && Object.values(value).every(isText)),
    'an object of texts, if it is there',
  ],
  ['assets', 'invalid_assets', Array.isArray, 'a list'],
];

/** Thrown where nothing more can be learnt from a pack. */
export class PackRefusal extends Error {
  constructor(readonly problems: PackProblem[]) {
    super(problems[0]?.message);
  }
}

export const problem = (code: string, path: string, what: string): PackProblem => ({
  code,
  message: `${path}: ${what}.`,
  path,
});

export function parseManifest(bytes: Uint8Array): Row {
  let cause = 'it holds something else';
  try {
    const value: unknown = JSON.parse(legacyHookDecode(bytes));
    if (isRow(value)) return value;
  } catch (error) {
    cause = messageOf(error);
  }
  throw new PackRefusal([problem('invalid_manifest', MANIFEST_NAME, `must be a JSON object: ${cause}`)]);
}

function toAsset(value: unknown, index: number): PackAsset | PackProblem {
  if (!isRow(value)) return problem('invalid_asset', MANIFEST_NAME, `assets.${index} must be an object`);
  if (!isText(value.path))
    return problem('invalid_asset_path', MANIFEST_NAME, `assets.${index} needs a "path"`);
  const path = portablePath(String(value.path));
  const { sha256, sizeBytes } = value;
  const kind = KINDS.find((known) => known === value.kind);
  if (!kind) return problem('unsupported_asset_kind', path, `its kind must be one of ${KINDS.join(', ')}`);
  const cause =
    pathProblem(path) ?? (kindAt(path) !== kind && `is the place of a ${kindAt(path)}, not a ${kind}`);
  if (cause) return problem('invalid_asset_path', path, cause);
  if (!matches(/^[\da-f]{64}$/i)(sha256))
    return problem('invalid_sha256', path, 'its sha256 must be 64 hexadecimal digits');
  if (typeof sizeBytes !== 'number' || !Number.isInteger(sizeBytes) || sizeBytes < 0)
    return problem('invalid_asset', path, 'its sizeBytes must be a whole number from 0');
  if (sizeBytes > PACK_LIMITS.assetBytes) return tooLarge(path);
  return { kind, path, sha256: String(sha256).toLowerCase(), sizeBytes };
}

export const tooLarge = (path: string, maxBytes = PACK_LIMITS.assetBytes): PackProblem =>
  problem('asset_too_large', path, `is larger than ${maxBytes / MIB} MiB`);

export function checkTotals(sizes: number[]): void {
  const refusal = (code: string, what: string) => new PackRefusal([problem(code, MANIFEST_NAME, what)]);
  if (sizes.length === 0 || sizes.length > PACK_LIMITS.assets)
    throw refusal('invalid_asset_count', `a pack has 1 to ${PACK_LIMITS.assets} assets, not ${sizes.length}`);
  if (sizes.reduce((sum, size) => sum + size, 0) > PACK_LIMITS.totalBytes)
    throw refusal(
      'asset_total_too_large',
      `the assets are larger than ${PACK_LIMITS.totalBytes / MIB} MiB in all`,
    );
}

/** The manifest's known fields, with paths and hashes in one spelling. */
export function checkManifest(given: Row): PackManifest {
  const problems = FIELDS.filter(([key, , isValid]) => !isValid(given[key])).map(([key, code, , expected]) =>
    problem(code, MANIFEST_NAME, `"${key}" must be ${expected}`),
  );
  if (problems.length > 0) throw new PackRefusal(problems);
  const listed = given.assets as unknown[];
  checkTotals(listed.map(() => 0));

  const assets = new Map<string, PackAsset>();
  for (const asset of listed.map(toAsset)) {
    if ('code' in asset) problems.push(asset);
    else if (assets.has(asset.path)) problems.push(problem('invalid_asset', asset.path, 'is listed twice'));
    else assets.set(asset.path, asset);
  }
  if (problems.length > 0) throw new PackRefusal(problems);
  checkTotals([...assets.values()].map(({ sizeBytes }) => sizeBytes));
  const known = Object.fromEntries(FIELDS.map(([key]) => [key, given[key]])) as PackManifest;
  const { smartPerfettoMinVersion } = known.compatibility;
  return { ...known, compatibility: { smartPerfettoMinVersion }, assets: [...assets.values()] };
}
