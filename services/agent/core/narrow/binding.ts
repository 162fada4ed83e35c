// Gives a question's unknown words a meaning, by finding them among the trace's names.
import { FIT } from '../../../platform/names.js';
import { sqlString } from '../../../platform/sql-text.js';
import type { EntityName, TraceNames } from '../measure/index.js';
import { bestBinding } from './best-binding.js';
import { slotOf, type Token } from './meaning.js';
import { singular } from './name-fit.js';

const MAX_UNKNOWN = 6;
export const PACKAGE: RegExp = /(?<![\w./])[a-z]\w*(?:\.[a-z]\w*){2,}(?![\w/]|\.\w)/;

const isLogged = (word: string, names: TraceNames): Promise<boolean> =>
  names.holds(
    `EXISTS (SELECT 1 FROM android_logs WHERE instr(lower(tag || ' ' || msg), lower(${sqlString(singular(word))})))`,
  );

/** `before` is the entity of the question that this one may follow. */
export async function bindNames(given: Token[], names: TraceNames, before?: EntityName): Promise<Token[]> {
  const tokens = [...given];
  if (tokens.filter(({ unknown }) => unknown).length > MAX_UNKNOWN) return tokens;
  for (let at = 0; at < tokens.length; at++) {
    const { text, unknown } = tokens[at] as Token;
    if (!unknown || /^\d+$/.test(text) || (unknown === 'word' && /^(old|new|previous|prev)$/i.test(text)))
      continue;
    const clock = tokens.findIndex(({ name }) => name === 'cpufreq');
    if (clock >= 0 && /^gpu$/i.test(text)) {
      for (const index of [at, clock])
        tokens[index] = { text: tokens[index]?.text ?? '', entity: 'counter', name: 'gpufreq' };
      continue;
    }
    // An app's package is also part of many slices' names.
    if (PACKAGE.test(text) && (await names.match('process', text)).fit >= FIT.letters) {
      tokens[at] = { text, filter: { process: text } };
      continue;
    }
    const binding = await bestBinding(tokens, at, names, before);
    if (binding) {
      const { token, from, to } = binding;
      tokens.splice(from, to - from, token);
      at = from;
    } else if (tokens.some(({ entity }) => entity === 'log') && (await isLogged(text, names)))
      tokens[at] = { text, name: singular(text), hint: 'log' };
    else if (PACKAGE.test(text) && slotOf(tokens, 'entity') !== 'heap')
      tokens[at] = { text, filter: { process: text } };
  }
  return tokens;
}
