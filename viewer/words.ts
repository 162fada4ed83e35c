import { CHINESE } from './words-zh.js';

export const isChinese = document.documentElement.lang === 'zh-CN';

/** English for the codes in an archive. Any other text is English already. */
const ENGLISH = new Map(
  Object.entries({
    whole_run: 'the whole run',
    outside_scope: 'outside the session',
    excluded_record: 'excluded by the sender',
    excluded_category: 'in an excluded category',
    linked_record_excluded: 'linked to an excluded record',
    evidence_not_included: 'based on excluded evidence',
    tool_call: 'call',
    tool_result: 'result',
    import: 'coding-agent log',
    scene: 'scene reconstruction',
  }),
);

/** Our own text in the page's language, with `{0}`, `{1}` and so on filled in. */
export const say = (text: string, ...values: (string | number)[]): string =>
  ((isChinese ? CHINESE : ENGLISH).get(text) ?? text).replaceAll(/\{(\d)\}/g, (placeholder, index: string) =>
    (values[Number(index)] ?? placeholder).toLocaleString('en'),
  );
