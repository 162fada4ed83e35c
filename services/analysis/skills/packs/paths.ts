import type { PackAsset } from '../../../../schemas/generated/skill-library/packs.js';
import { FRAGMENT_PATH, SKILL_PATH } from '../built-ins.js';

export const KINDS = ['skill', 'fragment', 'doc'] as const;
const SKILL_FOLDERS = ['atomic', 'composite', 'deep', 'system', 'comparison', 'modules', 'pipelines'];
const MAX_PATH_LENGTH = 240;

const RULES: [RegExp, string][] = [
  [/^\/|^[a-z]:|(^|\/)\.\.(\/|$)/i, "leads out of the pack. Give a path inside the pack's folder"],
  [/(^|\/)\./, 'is hidden, and a pack may hold no hidden file or folder'],
  [/\/\/|[/. ]$|[:\p{Cc}]/u, 'has an empty part, a colon, a control character, or a dot or space at its end'],
  [
    /\.(js|ts|mjs|cjs|sh|bash|zsh|py|rb|go|rs|dylib|so|dll|exe|bat|cmd|ps1)$/i,
    'is executable, and a pack may hold no code',
  ],
];

/** One spelling for what Windows writes with backslashes, and macOS with combining accents. */
export const portablePath = (path: string): string => path.replaceAll('\\', '/').normalize('NFC');

export function kindAt(path: string): PackAsset['kind'] | undefined {
  const [folder = ''] = path.split('/');
  if (FRAGMENT_PATH.test(path) && folder === 'fragments') return 'fragment';
  if (path.startsWith('docs/')) return 'doc';
  return SKILL_FOLDERS.includes(folder) && SKILL_PATH.test(path) ? 'skill' : undefined;
}

/** Why no pack may have a file at this path, if none may. */
export function pathProblem(path: string): string | undefined {
  if (path.length > MAX_PATH_LENGTH) return `is longer than ${MAX_PATH_LENGTH} characters`;
  const broken = RULES.find(([pattern]) => pattern.test(path));
  if (broken || kindAt(path)) return broken?.[1];
  return `has no place in a pack, which holds *.skill.yaml under ${SKILL_FOLDERS.join('/, ')}/, fragments/*.sql and docs/`;
}
