// What a cell is called.
import type { DataEnvelope } from '../../../../schemas/generated/skills.js';
import type { CitedCell } from '../../../analysis/evidence/citations.js';
import { columnInChinese, sayIn, type Language } from '../chinese/index.js';
import { joined } from '../chinese/phrases.js';
import { isOwnQuery } from './own-query.js';
import { remembered } from './remembered.js';

export const MAX_ROWS_READ = 300;
const MAX = { name: 200, shownName: 60 };
const NAMING = /^(?:label|(?:asked_)?name|part|cause|slice|counter)$/;
/** Columns whose names a Skill chose. Those in others are the trace's. */
const NAMES_OF_OURS = /^(?:label|part|largest_part|phase|reason)$/;
/** Chinese names the quantity, unless the words already do. */
const QUANTITIES: [unit: RegExp, said: RegExp, quantity: string][] = [
  [/_ms$/, /时|延迟|预算|周期|偏移|[起终]点/, '耗时'],
  [/_pct$/, /比|率|电池/, '占比'],
];
const SPELT_OUT: Record<string, string | undefined> = {
  ttid: 'time to initial display',
  ttfd: 'time to full display',
  dur: 'duration',
  ts: 'timestamp',
  avg: 'average',
};

export const isName = (cell: unknown): cell is string =>
  typeof cell === 'string' && cell.length <= MAX.name && !/^-?\d*$|\.$/.test(cell);

/** The column that best tells the rows apart. */
export const namingColumn = remembered(({ data: { columns, rows }, display }: DataEnvelope): number => {
  const ranks = columns.map((name, index) => {
    const names = new Set(rows.slice(0, MAX_ROWS_READ).flatMap((row) => [row[index]].filter(isName)));
    if (names.size === 0 || !NAMING.test(name)) return names.size;
    return names.size + (display.columns[index]?.hidden ? 0.25 : 0.5);
  });
  return Math.max(...ranks) > 1 ? ranks.indexOf(Math.max(...ranks)) : -1;
});

export const isStatement = ({ envelope }: CitedCell): boolean => envelope.meta.stepId === 'statements';

/** Of a column's name, without its unit. */
export const wordsOf = (name: string): string[] =>
  name.replace(/_(?:[mnu]?s|bytes|mb|kb|mhz|pct)$/, '').split('_');

/** What a column holds. One that a Skill's author named, and that has no Chinese, keeps its English. */
export function columnLabel({ name, label }: CitedCell['column'], language: Language): string {
  if (label !== undefined) return sayIn(language)(label);
  const words = wordsOf(name);
  const english = words.map((word) => (Object.hasOwn(SPELT_OUT, word) ? SPELT_OUT[word] : word)).join(' ');
  const chinese = language === 'zh-CN' && columnInChinese(words);
  if (!chinese) return english;
  const [, , quantity = ''] = QUANTITIES.find(([unit, said]) => unit.test(name) && !said.test(chinese)) ?? [];
  return joined([chinese, quantity]);
}

/** In a few words, to stand beside its number. A Skill's sentence speaks for itself. */
export function labelOf(cell: CitedCell, language: Language = 'en'): string {
  const { envelope, column, row, value } = cell;
  const say = sayIn(language);
  const [colon, comma] = language === 'en' ? [': ', ', '] : ['：', '，'];
  if (isStatement(cell)) return say(envelope.display.title);
  if (isOwnQuery(envelope)) return say(`${column.name} in the model's own query`);
  const naming = namingColumn(envelope);
  const name = row[naming];
  const isOurs =
    NAMES_OF_OURS.test(envelope.data.columns[naming] ?? '') || envelope.meta.stepId === 'scene_rows';
  const which =
    isName(name) && name !== value ? (isOurs ? say(name) : name).slice(0, MAX.shownName) + comma : '';
  const side = envelope.meta.traceSide === 'reference' ? say('(reference)') : '';
  const title = [say(envelope.display.title), side].join(language === 'en' && side ? ' ' : '');
  return `${title}${colon}${which}${columnLabel(column, language)}`;
}
