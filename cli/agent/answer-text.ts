// A checked answer, as a terminal shows it.
import { isStatement, labelOf, sayIn, type Language } from '../../services/agent/core/index.js';
import { CITATION, type CitedCell, type Evidence } from '../../services/analysis/evidence/citations.js';
import { plain, styled } from '../terminal.js';

const MAX_VALUE_LENGTH = 80;
const HEADING = /^#{1,6} /;

/** A Skill's own sentences are one source, however many of them the answer quotes. */
function describeCell(
  { envelope: { meta, data, display }, column, row, value }: CitedCell,
  language: Language,
): string {
  const say = sayIn(language);
  const title = say(display.title);
  const origin = meta.traceSide === 'reference' ? `${meta.skillId}, ${say('reference trace')}` : meta.skillId;
  if (meta.stepId === 'statements') return `${title} (${origin})`;
  const shown =
    typeof value === 'number' ? Number(value.toFixed(3)) : String(value).slice(0, MAX_VALUE_LENGTH);
  const table = meta.skillId === 'execute_sql' ? meta.sql?.replaceAll(/\s+/g, ' ') : title;
  const number = data.rows.length > 1 && data.rows.indexOf(row) + 1;
  const place =
    language === 'en'
      ? ` in ${table}${number ? `, row ${number}` : ''}`
      : `，见「${table}」${number ? `第 ${number} 行` : ''}`;
  return `${column.name} = ${shown}${place} (${origin})`;
}

function formatLine(line: string): string {
  const text = line
    .replace(HEADING, '')
    .replaceAll(
      /\\([\\`*[\]<!])|\*\*([^*\\]+)\*\*/g,
      (_match, escaped?: string, bold?: string) => escaped ?? styled('bold', bold ?? ''),
    );
  return HEADING.test(line) ? styled('bold', text) : text;
}

/** Citations become numbered notes, each naming the cell that it points at. What a cell measures stays in the line. */
export function formatAnswer(markdown: string, evidence: Evidence, language: Language): string {
  const notes: string[] = [];
  const noteOf = (_citation: string, evidenceRefId: string, row: string, column: string): string => {
    const cell = evidence.cell({ evidenceRefId, rowIndex: Number(row), column });
    if (!cell) return '[?]';
    const note = plain(describeCell(cell, language));
    if (!notes.includes(note)) notes.push(note);
    const label = isStatement(cell) ? '' : `: ${plain(labelOf(cell, language)).replaceAll(/\s+/g, ' ')}`;
    return styled('dim', `[${notes.indexOf(note) + 1}${label.replaceAll(/[\\*]/g, '\\$&')}]`);
  };
  const lines = markdown.split('\n').map((line) => formatLine(plain(line).replaceAll(CITATION, noteOf)));
  const listed = notes.map((note, index) => styled('dim', `[${index + 1}] ${note}`));
  return [
    ...lines,
    ...(listed.length > 0 ? ['', styled('bold', sayIn(language)('Evidence')), ...listed] : []),
  ].join('\n');
}
