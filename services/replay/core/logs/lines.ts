import { isRow, type Row } from '../../../analysis/skills/rows.js';
import { isNestedBeyond, MAX_LOG_NESTING } from '../../../platform/nesting.js';
import { redactSecrets } from '../../../platform/secrets.js';

const MAX_LINE_LENGTH = 16 << 20;

export interface JsonLine {
  number: number;
  text: string;
  /** Undefined unless the text is a JSON object within our limits. */
  value?: Row;
}

function objectIn(text: string): Row | undefined {
  if (!text.startsWith('{') || text.length > MAX_LINE_LENGTH) return undefined;
  try {
    const value: unknown = JSON.parse(text);
    return isRow(value) && !isNestedBeyond(value, MAX_LOG_NESTING) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Two writers can put their objects on one line. */
function* pieces(line: string): Generator<string> {
  let [start, depth, isInString] = [0, 0, false];
  for (let index = 0; index < line.length; index++) {
    const character = line[index];
    if (character === '"') isInString = !isInString;
    else if (isInString) index += Number(character === '\\');
    else if (character === '{') depth++;
    else if (character === '}' && --depth === 0) yield line.slice(start, (start = index + 1)).trim();
  }
  if (start < line.length) yield line.slice(start);
}

/** `blocks` each end with a whole line. */
export async function* jsonLines(blocks: AsyncIterable<string>): AsyncGenerator<JsonLine> {
  let number = 1;
  for await (const content of blocks)
    for (let start = 0; start < content.length; number++) {
      const end = content.indexOf('\n', start) + 1 || content.length;
      // A crash can leave NULs where a write was lost.
      const line = content.slice(start, end).replaceAll('\0', '').trim();
      start = end;
      const value = objectIn(line);
      if (value || line === '') yield { number, text: line, value };
      else for (const text of pieces(line)) yield { number, text, value: objectIn(text) };
    }
}

/** The line as it was written, less its secrets. One that spells a secret with escapes is written anew. */
export function redactedLine(text: string, value: Row): ReturnType<typeof redactSecrets> {
  const asWritten = redactSecrets(text);
  if (!/\\[u/]/.test(text)) return asWritten;
  const respelt = redactSecrets(JSON.stringify(value));
  return respelt.hits > 0 ? respelt : asWritten;
}
