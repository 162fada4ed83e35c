import { readdir, readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { legacyHookDecode as decode } from '@exodus/bytes/encoding-lite.js';
import type { Catalog } from '../../analysis/skills/catalog.js';
import { matchIntent } from '../../analysis/skills/intent.js';
import { CodedError, messageOf } from '../../platform/errors.js';
import { packagePath } from '../../platform/package-info.js';

const MAX_STRATEGIES_GIVEN = 2;
const MAX_STRATEGY_LENGTH = 20_000;

/** Guidance for a model, by the name of its file. It applies to a question that calls for a Skill which its first line names. */
export type Strategies = Map<string, { skillIds: string[]; text: string }>;

/** A file in the operator's folder replaces ours of the same name. */
export async function loadStrategies(operatorsFolder?: string): Promise<Strategies> {
  const strategies: Strategies = new Map();
  for (const folder of [packagePath('strategies'), ...(operatorsFolder ? [operatorsFolder] : [])]) {
    const names = await readdir(folder).catch((error: NodeJS.ErrnoException) => {
      throw new CodedError(
        'invalid_strategy',
        `SMARTPERFETTO_STRATEGIES_DIR cannot be read (${error.code ?? messageOf(error)}).`,
      );
    });
    for (const name of names.filter((file) => /\.md$/i.test(file)).sort()) {
      const [, skills, text] =
        /^skills: *(.+?)\r?\n(.+)$/is.exec(decode(await readFile(join(folder, name)))) ?? [];
      if (!skills || !text || text.length > MAX_STRATEGY_LENGTH) {
        throw new CodedError(
          'invalid_strategy',
          `${name} must be a line such as "Skills: startup_analysis", then ${MAX_STRATEGY_LENGTH} characters at most.`,
        );
      }
      strategies.set(basename(name.toLowerCase(), '.md'), {
        skillIds: skills.split(/[\s,]+/),
        text: text.trim(),
      });
    }
  }
  return strategies;
}

export function strategiesFor(
  query: string,
  strategies: Strategies,
  catalog: Catalog,
  blocked: string[] = [],
): Record<string, string> {
  const open = [...strategies].filter(([id]) => !blocked.includes(id));
  const fitting = matchIntent(query, catalog.all()).flatMap(({ skill }) =>
    open.filter(([, { skillIds }]) => skillIds.includes(skill.name)),
  );
  return Object.fromEntries(
    [...new Map(fitting)].slice(0, MAX_STRATEGIES_GIVEN).map(([id, { text }]) => [id, text]),
  );
}
