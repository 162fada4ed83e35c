// What the compiler leaves undone.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';

// The output of a file that has moved or gone would hide a broken import, and be packed.
for (const output of readdirSync('dist', { recursive: true })) {
  const [, stem] = /^(.*)\.js(\.map)?$/.exec(output) ?? [];
  const isStale = stem && ![stem, stem.replace(/^viewer./, '')].some((source) => existsSync(`${source}.ts`));
  if (isStale) rmSync(`dist/${output}`);
}

// A replay names the commit that its exporter was built from. Outside a checkout there is none.
const { status, stdout } = spawnSync('git', ['rev-parse', 'HEAD'], { encoding: 'utf8' });
writeFileSync('dist/commit.txt', status === 0 ? stdout : '');
