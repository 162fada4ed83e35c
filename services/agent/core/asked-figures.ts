// Figures that a question asks for by name, and that a Skill's summary may leave out.
import type { DataEnvelope } from '../../../schemas/generated/skills.js';
import { citationText } from '../../analysis/evidence/citations.js';
import { numbersIn } from '../../analysis/evidence/numbers.js';
import type { IntentMatch } from '../../analysis/skills/intent.js';
import type { SkillCall } from './fieldwork.js';
import { namedFigures } from './figures.js';
import type { Inquiry } from './inquiry.js';
import { literal } from './write-up.js';

const MAX = { rows: 2, cells: 4 };
const PERCENTILE = /\bp(\d\d)\b|\b(\d\d)th percentile/gi;
const FRAME_RATE = /\bfps\b|frame ?rate|frames (per|a) second|帧率/i;
/** Tables have rows of these names, and questions use them in passing. */
const COMMON = new Set(['main', 'other', 'total', 'system', 'android', 'object', 'class', 'time', 'running']);
/** Flags, ids and timestamps. */
const NO_MEASURE = /^(is|has)_|(^|_)([a-z]{0,2}id|ts)$/;

function metricsNamed(inquiry: Inquiry, call: SkillCall, query: string): string[] {
  const wanted = [...query.matchAll(PERCENTILE)].map(([, short, long]) => `p${short ?? long}`);
  if (FRAME_RATE.test(query)) wanted.push('fps');
  const labels = call.analysed.metrics
    .filter(({ key }) => key.split(/[._]/).some((part) => wanted.includes(part)))
    .map(({ key, label }) => [key, `${literal(label)}:`] as const);
  return namedFigures(inquiry, call, new Map(labels));
}

/** A row is named by its first cell: "camera", or "Bitmap" for android.graphics.Bitmap. */
function rowsNamed({ meta: { evidenceRefId }, data, display }: DataEnvelope, words: Set<string>): string[] {
  return data.rows.flatMap((row, rowIndex) => {
    const [name] = row;
    if (typeof name !== 'string' || !words.has(name.split(/[./]/).at(-1)?.toLowerCase() ?? '')) return [];
    if (numbersIn(`${name} ${display.title}`).length > 0) return [];
    const cells = data.columns.flatMap((column, index) => {
      const value = row[index];
      if (typeof value !== 'number' || NO_MEASURE.test(column)) return [];
      return `\`${column}\` ${Number(value.toFixed(2))} ${citationText({ evidenceRefId, rowIndex, column })}`;
    });
    return cells.length > 0
      ? `${literal(name)} (${literal(display.title)}): ${cells.slice(0, MAX.cells).join(', ')}`
      : [];
  });
}

/** The keywords that chose a Skill name its subject, not one of its rows. */
export function askedFigures(
  inquiry: Inquiry,
  calls: SkillCall[],
  query: string,
  matches: IntentMatch[],
): string[] {
  const words = (query.toLowerCase().match(/(?<![\w.])\w{3,}(?!\.?\w)/g) ?? []).filter(
    (word) => !COMMON.has(word),
  );
  const rows = calls.flatMap(({ analysed: { skillId, envelopes } }) => {
    const keywords = matches.find(({ skill }) => skill.name === skillId)?.matched ?? [];
    const taken = keywords.flatMap((keyword) => keyword.toLowerCase().split(' '));
    const free = new Set(words.filter((word) => !taken.includes(word)));
    return envelopes.flatMap((table) => rowsNamed(table, free));
  });
  return [...calls.flatMap((call) => metricsNamed(inquiry, call, query)), ...rows.slice(0, MAX.rows)];
}
