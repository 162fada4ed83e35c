// A replay names the commit that its exporter was built from. Outside a checkout there is none.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';

const { status, stdout } = spawnSync('git', ['rev-parse', 'HEAD'], { encoding: 'utf8' });
writeFileSync('dist/commit.txt', status === 0 ? stdout : '');
