// Work that every process would otherwise do as it starts. Each function gives files, as `[path, content]`.
import { readdirSync, readFileSync } from 'node:fs';
import { sep } from 'node:path';
import { blankPath, startBlank } from '../dist/services/analysis/engine/blank.js';
import { compiledEngine } from '../dist/services/analysis/engine/head-start.js';
import { PAGE_BYTES } from '../dist/services/analysis/engine/host-imports.js';
import { preparedPath, SKILL_PATH } from '../dist/services/analysis/skills/built-ins.js';
import { parseSkill } from '../dist/services/analysis/skills/parse.js';

export async function blankEngines() {
  const { module, binaryHash } = await compiledEngine();
  return ['plain', 'recording'].map((kind) => {
    const blank = startBlank(module, kind);
    const content = Buffer.alloc((blank.pages.length + 1) * PAGE_BYTES, ' ');
    content.write(JSON.stringify(blank));
    for (const index of blank.pages.keys()) blank.copyPage(index, content.subarray((index + 1) * PAGE_BYTES));
    return [blankPath(binaryHash, kind), content];
  });
}

export function parsedSkills() {
  const textOf = (path) => readFileSync(`skills/${path}`, 'utf8');
  return readdirSync('skills', { recursive: true })
    .map((path) => path.replaceAll(sep, '/'))
    .filter((path) => SKILL_PATH.test(path))
    .map((path) => {
      const { source, ...parsed } = parseSkill({ path, source: textOf(path) });
      return [preparedPath(source, textOf('inputs.yaml')), JSON.stringify(parsed)];
    });
}
