import type { Declaration } from './declarations.js';

export interface Piece {
  text: string;
  startLine: number;
  endLine: number;
  /** The innermost declaration that it lies in. */
  owner?: Declaration;
}

interface Span {
  start: number;
  owner?: Declaration;
}

export const countLineBreaks = (text: string): number => text.split('\n').length - 1;

/** Where the innermost declaration changes. A stretch without a word, such as a closing brace, joins the one before. */
function spansOf(text: string, declarations: Declaration[]): Span[] {
  const spans: Span[] = [{ start: 0 }];
  const open: Declaration[] = [];
  const closeUpTo = (offset: number): void => {
    for (let last; (last = open.at(-1)) && last.end <= offset;) {
      open.pop();
      spans.push({ start: last.end, owner: open.at(-1) });
    }
  };
  for (const declaration of declarations) {
    closeUpTo(declaration.start);
    open.push(declaration);
    spans.push({ start: declaration.start, owner: declaration });
  }
  closeUpTo(Infinity);
  return spans.filter(({ start }, index) => /[\p{L}\p{N}]/u.test(text.slice(start, spans[index + 1]?.start)));
}

/** The length of the first piece: up to a line's end if there is one, and never half a character. */
function cutOf(text: string, maxChars: number): number {
  if (text.length <= maxChars) return text.length;
  const head = text.slice(0, maxChars);
  return head.lastIndexOf('\n') + 1 || (/\p{Cs}$/u.test(head) ? maxChars - 1 : maxChars);
}

/** Cuts a text at its declarations, and what is still too long at line ends. */
export function piecesOf(text: string, declarations: Declaration[], maxChars: number): Piece[] {
  const spans = spansOf(text, declarations);
  const pieces: Piece[] = [];
  let line = 1;
  for (const [index, { start, owner }] of spans.entries()) {
    let rest = text.slice(index === 0 ? 0 : start, spans[index + 1]?.start);
    while (rest) {
      const raw = rest.slice(0, cutOf(rest, maxChars));
      const blank = raw.slice(0, raw.lastIndexOf('\n', raw.length - raw.trimStart().length) + 1);
      const kept = raw.slice(blank.length).trimEnd();
      const startLine = line + countLineBreaks(blank);
      if (kept) pieces.push({ text: kept, startLine, endLine: startLine + countLineBreaks(kept), owner });
      line += countLineBreaks(raw);
      rest = rest.slice(raw.length);
    }
  }
  return pieces;
}
