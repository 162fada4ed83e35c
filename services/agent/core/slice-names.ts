// The slices that a question asks about by name.
import { distinct } from '../../platform/collections.js';

const MAX_NAMES = 2;

export const PACKAGE = /(?<![\w./])[a-z]\w*(?:\.[a-z]\w*){2,}(?![\w/]|\.\w)/;
const QUOTED = /`([^`\n]{3,200})`|["“]([^"”\n]{3,200})["”]/g;
const IDENTIFIER = /[A-Za-z]\w*(?:(?:[.#]|::?)[A-Za-z]\w*)*/g;
/** No English word looks like bindApplication, Settings.load or Choreographer#doFrame. */
const IS_CODE = /[a-z][A-Z]|^[A-Z]\w+\.[a-z]|#|::/;

/** Quotes around these are for emphasis. */
const IS_A_COMPLAINT = /^(slow|laggy|sluggish|janky|fast|heavy|bad)$/i;

/** Work that has no Skill, and that the platform traces under a known name. */
const TRACED_AS: [RegExp, string][] = [[/\binflat(e|ion|ing)|布局加载/i, 'inflate']];

/** `keywords` are those that chose a Skill: RecyclerView is then a subject, and no slice. */
export function sliceNamesIn(query: string, keywords: string[]): string[] {
  const text = query.replaceAll(new RegExp(PACKAGE, 'g'), ' ');
  const taken = new Set(keywords.map((keyword) => keyword.toLowerCase().replaceAll(' ', '')));
  const quoted = [...text.matchAll(QUOTED)].map(([, code, prose]) => (code ?? prose ?? '').trim());
  const rest = text.replaceAll(QUOTED, ' ');
  const written = (rest.match(IDENTIFIER) ?? []).filter((word) => IS_CODE.test(word));
  const meant = TRACED_AS.filter(([words]) => words.test(rest)).map(([, name]) => name);
  return distinct([...quoted, ...written, ...meant])
    .filter((name) => name && !IS_A_COMPLAINT.test(name) && !taken.has(name.toLowerCase()))
    .slice(0, MAX_NAMES);
}
