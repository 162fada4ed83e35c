// What the compiler leaves undone.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { bundledCommand } from './bundle-command.js';
import { blankEngines, parsedSkills } from './prepare-ahead.js';

// The output of a file that has moved or gone would hide a broken import, and be packed.
for (const output of readdirSync('dist', { recursive: true })) {
  const [, stem] = /^(.*)\.js(\.map)?$/.exec(output) ?? [];
  const isStale =
    stem &&
    !stem.startsWith('bin') &&
    ![stem, stem.replace(/^viewer./, '')].some((source) => existsSync(`${source}.ts`));
  if (isStale) rmSync(`dist/${output}`);
}

/** Each file is replaced whole, since a server that runs from this checkout may have it open. */
async function fill(folder, made) {
  const files = new Map((await made).map(([path, content]) => [basename(path), content]));
  mkdirSync(folder, { recursive: true });
  for (const [name, content] of files) {
    writeFileSync(join(folder, 'next'), content, { mode: name === 'tracehound.js' ? 0o755 : 0o644 });
    renameSync(join(folder, 'next'), join(folder, name));
  }
  for (const name of readdirSync(folder)) if (!files.has(name)) rmSync(join(folder, name));
}

await Promise.all([
  fill('dist/bin', bundledCommand()),
  fill('dist/engine', blankEngines()),
  fill('dist/skills', parsedSkills()),
]);

// A replay names the commit that its exporter was built from. Outside a checkout there is none.
// It is written last, since install-for-ci.sh takes it for the sign of a whole build.
const { status, stdout } = spawnSync('git', ['rev-parse', 'HEAD'], { encoding: 'utf8' });
writeFileSync('dist/commit.txt', status === 0 ? stdout : '');
