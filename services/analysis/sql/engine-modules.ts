import { readFile } from 'node:fs/promises';
import { packagePath } from '../../platform/package-info.js';

export interface SqlModule {
  name: string;
  sql: string;
}

const LENGTH_BYTES = 4;
const PATH_ENDING = '.sql\0';
const MAX_PATH_BYTES = 255;

/** The entry whose path ends at `pathEnd`: the path's length, the path, a NUL, the text's length, the text. */
function entryAt(
  binary: Buffer,
  pathEnd: number,
): { start: number; end: number; module: SqlModule } | undefined {
  for (let length = PATH_ENDING.length; length <= MAX_PATH_BYTES; length++) {
    const start = pathEnd - length - LENGTH_BYTES;
    if (binary.readUInt32LE(start) !== length) continue;
    const textStart = pathEnd + 1 + LENGTH_BYTES;
    const end = textStart + binary.readUInt32LE(pathEnd + 1);
    const name = binary.toString('utf8', start + LENGTH_BYTES, pathEnd - '.sql'.length).replaceAll('/', '.');
    return { start, end, module: { name, sql: binary.toString('utf8', textStart, end) } };
  }
  return undefined;
}

/**
 * The standard library's sources, comments included, as the engine's binary holds them. The engine has no table
 * that lists them. Its legacy metrics are a second bundle of the same form, which cannot be included.
 */
export async function readEngineModules(): Promise<SqlModule[]> {
  const binary = await readFile(packagePath('vendor/engine/trace_processor.wasm'));
  const bundles: SqlModule[][] = [];
  let position = 0;
  for (let found; (found = binary.indexOf(PATH_ENDING, position)) >= 0;) {
    const entry = entryAt(binary, found + PATH_ENDING.length - 1);
    if (entry && entry.start !== position) bundles.push([]);
    if (entry) bundles.at(-1)?.push(entry.module);
    position = entry?.end ?? found + 1;
  }
  return bundles.find((bundle) => bundle.some(({ name }) => name.startsWith('prelude.'))) ?? [];
}
