import { columnInChinese, skillSayIn } from '../../dist/services/agent/core/chinese/index.js';
import { wordsOf } from '../../dist/services/agent/core/claims/labels.js';
import { agreement } from '../../dist/services/analysis/evidence/citations.js';
import { numbersIn } from '../../dist/services/analysis/evidence/numbers.js';

/** Terms that Chinese engineers write in English, and commands. */
const KEPT =
  /startup profile|composition tracing|Baseline Profile|application context|const widget|am profile start|traceconv symbolize|simpleperf re\w+|\w+ (?:slice|user)\b/g;

/** The English prose in a text, outside its quoted names and its citations. */
export const englishIn = (text) =>
  text
    .replaceAll(/"[^"]*"|\[ev_[^\]]*]/g, '，')
    .replaceAll(KEPT, '，')
    .match(/(?<![\w.$/:-])[A-Za-z][a-z]+(?: [a-z]{2,}(?![\w.$/:-]))+/g) ?? [];

/** Names that the Skills give with no quotes: a device, a slice in brackets, and ART's locks. */
const NAMES =
  /^\w+ \w+(?=：Android)|[（(][ -~]+[)）]|Lock contention on [\w ]+|Jit code cache|(?:\w+ ){1,4}(?:lock|mutex)\b/g;
const checked = new Set();

/** What a Chinese answer could not show of a built-in Skill's result, or not with the same figures. */
export function untranslatedIn({ skillId, summary, diagnostics, envelopes }, catalog) {
  const isNew = (text) => !checked.has(text) && checked.add(text);
  const say = skillSayIn('zh-CN', catalog, skillId);
  const texts = [
    summary,
    ...diagnostics.flatMap(({ message, suggestions = [] }) => [message, ...suggestions]),
  ];
  const isFaulty = (english, chinese) =>
    englishIn(chinese.replaceAll(NAMES, '，')).length > 0 ||
    /\.( |$)/.test(chinese.replaceAll(/"[^"]*"/g, '')) ||
    numbersIn(chinese).some((stated) => agreement(stated, { value: english }) !== 'equal');
  const columns = envelopes.flatMap(({ data }) => data.columns).filter(isNew);
  return [
    ...texts
      .filter(isNew)
      .filter((text) => isFaulty(text, say(text)))
      .map((text) => `"${text}" becomes "${say(text)}"`),
    ...columns
      .filter((name) => !columnInChinese(wordsOf(name)))
      .map((name) => `the column ${name} has no Chinese`),
  ];
}
