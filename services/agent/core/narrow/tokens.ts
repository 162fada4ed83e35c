// Cuts a question into the phrases that the lexicon knows, and the words that it does not.
import { SILENT } from './grammar-words.js';
import { inContext } from './context.js';
import { IS_CODE, mended, phraseAt } from './lexicon.js';
import type { Token } from './meaning.js';
import { quantityAt } from './quantities.js';

/** A longer text is no narrow question. */
export const MAX_LENGTH = 400;
const MAX_PHRASE = 6;

const QUOTED = /`([^`]{2,200})`|["“「]([^"”」]{2,200})["”」]|(?<!\w)'([^']{2,200})'(?!\w)/y;
/** Chinese has no spaces, so each of its characters is a word. */
const WORD =
  /\p{sc=Han}|%|\/?[A-Za-z\d_]+(?:(?:[.#$/@]|::?)[A-Za-z\d_]+|(?:-[A-Za-z]+)*-\d+(?:-[A-Za-z]+)*)*(?:\[\])?/uy;
const ENDS_A_CLAUSE = /[,;.?!，；。？！—]/;
/** Stands between two clauses. No phrase reaches across it. */
const BREAK: Token = { text: '' };

function piecesOf(query: string): (Token | string)[] {
  const text = query
    .slice(0, MAX_LENGTH)
    .normalize('NFKC')
    .replaceAll(/[\s\0]+/g, ' ')
    .replaceAll(/n['’]t\b/g, 'nt')
    .replaceAll(/\b(what|where|who|when|how)['’]?s\b/gi, '$1 is')
    .replaceAll(/(\bno\.?|#) of\b/gi, 'number of')
    .replaceAll('()', '');
  const lower = text.replaceAll(/[A-Z]/g, (letter) => letter.toLowerCase());
  const pieces: (Token | string)[] = [];
  for (let at = 0; at < text.length;) {
    QUOTED.lastIndex = WORD.lastIndex = at;
    const [quoted, ...inside] = QUOTED.exec(text) ?? [];
    const [meaning, length = 0] = quantityAt(lower, at) ?? [];
    const [word] = WORD.exec(text) ?? [];
    if (quoted) {
      const name = inside.join('').trim();
      // Quotes around "slow" are for emphasis.
      pieces.push(phraseAt([name])?.[0].flag ? name : { text: name, unknown: 'code' });
    } else if (meaning) pieces.push({ text: text.slice(at, at + length), ...meaning });
    else if (word && !SILENT.has(word.toLowerCase())) pieces.push(word);
    else if (ENDS_A_CLAUSE.test(text.charAt(at))) pieces.push(BREAK);
    at += quoted?.length ?? (length || (word?.length ?? 1));
  }
  return pieces;
}

export function tokensOf(query: string): Token[] {
  const pieces = piecesOf(query);
  const words = pieces.map((piece) => (typeof piece === 'string' ? mended(piece) : '\0'));
  const clauses: Token[][] = [[]];
  for (let at = 0; at < pieces.length;) {
    const piece = pieces[at] ?? '';
    const [meaning, length = 1] = phraseAt(words.slice(at, at + MAX_PHRASE)) ?? [];
    const tokens = clauses.at(-1) ?? [];
    const last = tokens.at(-1);
    const isChinese = (text: string): boolean => /\p{sc=Han}/u.test(text);
    if (piece === BREAK) clauses.push([]);
    else if (typeof piece !== 'string') tokens.push(piece);
    else if (meaning) {
      const [text = '', spelt] = [pieces as string[], words].map((all) =>
        all.slice(at, at + length).join(isChinese(piece) ? '' : ' '),
      );
      tokens.push({
        text,
        ...meaning,
        ...(spelt !== text && `${spelt}s` !== text.toLowerCase() && { mended: spelt }),
      });
    } else if (last?.unknown === 'word' && isChinese(last.text) && isChinese(piece)) last.text += piece;
    else tokens.push({ text: piece, unknown: IS_CODE.test(piece) ? 'code' : 'word' });
    at += length;
  }
  return inContext(clauses);
}
