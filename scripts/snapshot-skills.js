// `node scripts/snapshot-skills.js REVISION` keeps a release's Skills, fragments and SQL package in skills/released,
// so that `tracehound replay verify` can check its replays after they have changed.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';

const root = join(import.meta.dirname, '..');
const git = (...args) => execFileSync('git', args, { cwd: root, encoding: 'utf8' });

const [revision] = process.argv.slice(2);
if (!revision) throw new Error('Name the release: node scripts/snapshot-skills.js REVISION');
const hash = git('rev-parse', '--verify', `${revision}^{commit}`).trim();
const paths = git('ls-tree', '-r', '-z', '--name-only', `${hash}:skills`)
  .split('\0')
  .filter((path) => /\.(ya?ml|sql)$/.test(path));
const snapshot = {
  version: JSON.parse(git('show', `${hash}:package.json`)).version,
  commit: hash.slice(0, 7),
  files: Object.fromEntries(paths.map((path) => [path, git('show', `${hash}:skills/${path}`)])),
};

const folder = join(root, 'skills/released');
mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, `${snapshot.commit}.json.gz`), gzipSync(JSON.stringify(snapshot), { level: 9 }));
