// The files that tests read: those that others published, and `cases/` and `reported/`, which test/inputs builds.
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { caseFiles } from '../inputs/cases.js';
import { OUTSIDE_DIR, readManifest } from '../inputs/outside-data.js';
import { reportedBuildFiles } from '../inputs/reported-builds.js';

const { files: publicFiles, notDownloadable } = readManifest();
const isAbsent = (path) => !existsSync(join(OUTSIDE_DIR, path));

function skipUnlessInCi(reason) {
  if (reason && process.env.CI) throw new Error(`CI skips no test, and one ${reason}`);
  return { skip: reason };
}

const needsDownloads =
  publicFiles.some(({ path }) => isAbsent(path)) &&
  `needs the public data: run \`npm run test-data\`, or set TEST_DATA_DIR (looked in ${OUTSIDE_DIR})`;
const needs = (path) => isAbsent(path) && `needs ${join(OUTSIDE_DIR, path)}, which cannot be downloaded`;

/** Options for a test that needs what `npm run test-data` downloads. */
export const realData = skipUnlessInCi(needsDownloads);
/** Options for a test that needs `perfetto-tests/` as well. */
export const perfettoTests = skipUnlessInCi(needsDownloads || needs('perfetto-tests'));
/** Options for a test that needs `perfetto-suite/` as well. */
export const perfettoSuite = skipUnlessInCi(needsDownloads || needs('perfetto-suite'));
/** Options for a test that needs the routes of the two specifications. */
export const specifiedRoutes = skipUnlessInCi(needs('../contract/routes.txt'));

/**
 * Holds the built files, and links to the published folders. Building is so quick that each process has a folder
 * of its own, which is never stale and needs no lock.
 */
export const DATA_DIR = mkdtempSync(join(tmpdir(), 'tracehound-inputs-'));
process.once('exit', () => rmSync(DATA_DIR, { recursive: true, force: true }));

for (const [folder, files] of Object.entries({
  cases: caseFiles(),
  'reported/builds': reportedBuildFiles(),
})) {
  for (const [name, content] of Object.entries(files)) {
    const path = join(DATA_DIR, folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  }
}
for (const folder of new Set([
  ...publicFiles.map(({ path }) => path.split('/')[0]),
  'perfetto-tests',
  'perfetto-suite',
]))
  symlinkSync(join(OUTSIDE_DIR, folder), join(DATA_DIR, folder), 'junction');

const isUnobtainable = (folder) => folder in notDownloadable && isAbsent(folder);
const pathOf = (path) => join(/^(cases|reported)(\/|$)/.test(path) ? DATA_DIR : OUTSIDE_DIR, path);

export function readData(path) {
  const [folder] = path.split('/');
  if (isUnobtainable(folder)) throw new Error(`This ${needs(folder)}.`);
  return readFileSync(pathOf(path));
}

/** A folder that cannot be downloaded is empty while it is absent, so that a sweep still covers the others. */
export function listData(folder) {
  if (!isUnobtainable(folder)) return readdirSync(pathOf(folder)).sort();
  console.warn(`Part of this test is skipped: it ${needs(folder)}.`);
  return [];
}

/** Each of the 20 Macrobenchmark traces, with the values that Macrobenchmark published for it. */
export function macrobenchmarkIterations() {
  const files = listData('macrobenchmark');
  const { benchmarks } = JSON.parse(
    readData(`macrobenchmark/${files.find((name) => name.endsWith('.json'))}`),
  );
  return benchmarks.flatMap(({ name, metrics }) =>
    metrics.timeToInitialDisplayMs.runs.map((ttid, index) => {
      const filename = files.find((file) => file.includes(`${name}_iter00${index}`));
      const ttfd = metrics.timeToFullDisplayMs.runs[index];
      return { benchmark: name, filename, content: readData(`macrobenchmark/${filename}`), ttid, ttfd };
    }),
  );
}
