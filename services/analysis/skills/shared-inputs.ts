import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { once } from '../../platform/once.js';
import { packagePath } from '../../platform/package-info.js';
import { Input } from './definition.js';
import { isRow } from './rows.js';
import { renderText } from './template.js';
import type { Path, YamlFile } from './yaml-file.js';

type Shared = () => Map<string, Input | Input[]>;

export const sharedInputsIn = (read: () => string): Shared =>
  once(() => new Map(Object.entries(parse(read(), { merge: true }) as Record<string, Input | Input[]>)));

export const ownInputs: Shared = sharedInputsIn(() =>
  readFileSync(packagePath('skills/inputs.yaml'), 'utf8'),
);

/** What an entry of `inputs` stands for: itself, or with `use` and no `name`, shared inputs in its own words. */
export function inputsOf(entry: unknown, path: Path, yaml: YamlFile, shared: Shared): Input[] {
  if (!isRow(entry) || 'name' in entry || typeof entry.use !== 'string')
    return [yaml.checked(Input, entry, path)];
  const used = shared().get(entry.use);
  if (!used) throw yaml.problemAt([...path, 'use'], `must be one of ${[...shared().keys()].join(', ')}`);
  return [used].flat().map((input) => {
    const description = entry.description ?? renderText(input.description ?? '', (key) => entry[key]);
    return yaml.checked(Input, { ...input, description }, path);
  });
}
