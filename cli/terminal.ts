import { styleText } from 'node:util';

const MAX_CELL_WIDTH = 64;
const NAME_TAIL = 44;

/** Text from a trace must not reach the terminal as control sequences. */
export const plain = (text: string): string => text.replaceAll(/[\p{Cc}\p{Bidi_Control}]/gu, ' ');

export const styled = (style: Parameters<typeof styleText>[0], text: string): string =>
  process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;

function formatCell(value: unknown): string {
  if (typeof value === 'number') return String(value);
  const text = typeof value === 'string' ? plain(value) : '-';
  if (text.length <= MAX_CELL_WIDTH) return text;
  // A method or a path is known by its end.
  const tail = text.includes(' ') ? '' : text.slice(-NAME_TAIL);
  return `${text.slice(0, MAX_CELL_WIDTH - 1 - tail.length)}…${tail}`;
}

/** Aligned columns, numbers to the right. A column with no value at all is left out, and numbers are rounded, unless it is exact. */
export function formatTable(headings: string[], rows: unknown[][], { isExact = false } = {}): string {
  const columns = headings.flatMap((heading, index) => {
    const values = rows.map((row) => row[index]);
    if (!isExact && values.every((value) => value == null)) return [];
    const hasFractions =
      !isExact && values.some((value) => typeof value === 'number' && !Number.isInteger(value));
    const texts = values.map((value) =>
      hasFractions && typeof value === 'number' ? value.toFixed(2) : formatCell(value),
    );
    const cells = [plain(heading), ...texts];
    const width = Math.max(...cells.map((cell) => cell.length));
    const isNumeric = values.some((value) => typeof value === 'number');
    return [cells.map((cell) => (isNumeric ? cell.padStart(width) : cell.padEnd(width)))];
  });
  const line = (index: number): string => `  ${columns.map((cells) => cells[index]).join('  ')}`.trimEnd();
  return [styled('dim', line(0)), ...rows.map((_row, index) => line(index + 1))].join('\n');
}
