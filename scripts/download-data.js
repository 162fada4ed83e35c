// `npm run test-data [-- MANIFEST]` downloads the public files that the tests, benchmarks and evaluation read.
// The manifest, by default download-data.json, gives each one's source, licence, size and SHA-256.
import { createHash, randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import pMap from 'p-map';
import { outboundFetch } from '../dist/cli/network.js';
import { OUTSIDE_DIR, readManifest } from '../test/inputs/outside-data.js';

const AT_ONCE = 4;
const MS_A_FILE = 300_000;
const LFS_POINTER = 'version https://git-lfs.github.com/spec/';

const sha256Of = (content) => createHash('sha256').update(content).digest('hex');

async function download({ url, bytes, sha256 }) {
  const response = await outboundFetch(url, { signal: AbortSignal.timeout(MS_A_FILE) });
  if (!response.ok) {
    await response.body?.cancel();
    throw new Error(`the server answered ${response.status}`);
  }
  const chunks = [];
  let received = 0;
  for await (const chunk of response.body) {
    received += chunk.length;
    if (received > bytes) throw new Error(`it is longer than the expected ${bytes} bytes`);
    chunks.push(chunk);
  }
  const content = Buffer.concat(chunks);
  const actual = sha256Of(content);
  if (actual === sha256) return content;
  if (content.indexOf(LFS_POINTER) === 0) throw new Error('it is a Git LFS pointer, not the file');
  throw new Error(`its SHA-256 is ${actual}, not ${sha256}`);
}

async function writeAtomically(target, content) {
  // Tests list the folders, so a part left by a killed download must not lie in one of them.
  const part = join(OUTSIDE_DIR, `.${basename(target)}.${randomUUID()}`);
  await mkdir(dirname(target), { recursive: true });
  try {
    await writeFile(part, content, { flush: true });
    await rename(part, target);
  } finally {
    await rm(part, { force: true });
  }
}

async function provide(file) {
  const target = join(OUTSIDE_DIR, file.path);
  try {
    if (existsSync(target) && sha256Of(await readFile(target)) === file.sha256) return 'kept';
    await writeAtomically(target, await download(file));
    console.log(`Downloaded ${file.path} (${file.repository}, ${file.licence})`);
    return 'downloaded';
  } catch (error) {
    console.error(`Failed: ${file.path} from ${file.url}: ${error.message}`);
    return 'failed';
  }
}

const { files, notDownloadable } = readManifest(process.argv[2]);
const outcomes = await pMap(files, provide, { concurrency: AT_ONCE });
const count = (outcome) => outcomes.filter((each) => each === outcome).length;

for (const [path, reason] of Object.entries(notDownloadable)) {
  if (!existsSync(join(OUTSIDE_DIR, path)))
    console.log(`Not downloadable: ${path}. ${reason} The tests that need it are skipped.`);
}
console.log(
  `${count('downloaded')} downloaded, ${count('kept')} already right and ${count('failed')} failed, in ${OUTSIDE_DIR}`,
);
if (count('failed') > 0) process.exitCode = 1;
