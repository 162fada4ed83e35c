// A Skill writes its sentences in English. A Chinese answer takes only their names and figures.
import type { Diagnostic } from '../../../schemas/generated/skills.js';
import { keywordsOf } from '../../analysis/skills/definition.js';
import { distinct } from '../../platform/collections.js';
import { escapeMarkdown } from '../../platform/text.js';
import type { SkillCall } from './fieldwork.js';
import { hasMeasured } from './findings.js';
import type { Inquiry } from './inquiry.js';

const MAX_NAMES = 5;
/** What is in quotes, or is written as only code is. */
const NAME =
  /"([^"]+)"|\b[A-Za-z][\w$]*(?:[.:#_][A-Za-z][\w$]*)+|\b[a-z]+[A-Z]\w+|\b[A-Za-z]+(?:-[A-Za-z]+)*-\d[\w-]*/g;
/** "Disk I/O: 48.0 ms (12%) of launch 1". Any other figure needs its sentence. */
const PART = /^[^:"]+: ([\d.,]+ ms)(?: \((\d+%)\))?/;
const SOURCE =
  /\b[a-z]+(?:[._/][a-z]+)+\b|(?<=atrace categor(?:y|ies) )[a-z_]+(?:(?:, | and )(?!the\b|and\b)[a-z_]+)*/g;
const LAUNCHES: Record<string, string> = { cold: '冷启动', warm: '温启动', hot: '热启动' };

export function findingInChinese(label: string, { message, lostMs, suggestions = [] }: Diagnostic): string {
  const [, time, share] = PART.exec(message) ?? [];
  const lost =
    lostMs === undefined
      ? undefined
      : [1, 0].map((digits) => `${lostMs.toFixed(digits)} ms`).find((text) => message.includes(` ${text}`));
  // Of the advice, only the trace's own names: not the commands and APIs that it recommends.
  const inAdvice = [...suggestions.join(' ').matchAll(NAME)].filter(([code, inQuotes]) =>
    inQuotes ? !/^adb | \d/.test(inQuotes) : /-\d/.test(code),
  );
  const names = distinct(
    [...message.matchAll(NAME), ...inAdvice].map(
      ([code, inQuotes]) => `"${escapeMarkdown(inQuotes ?? code)}"`,
    ),
  );
  const parts = [
    (time ?? lost) && `耗时 ${time ?? lost}`,
    share && `占 ${share}`,
    names.length > 0 && `涉及 ${names.slice(0, MAX_NAMES).join('、')}`,
  ].filter(Boolean);
  return `**${label}**${parts.length > 0 ? `：${parts.join('，')}` : ''}`;
}

export function gapInChinese({ workbench }: Inquiry, call: SkillCall, gap?: Diagnostic): string {
  const { skillId } = call.analysed;
  const subject =
    keywordsOf(workbench.catalog.get(skillId)).find((keyword) => /\p{sc=Han}/u.test(keyword)) ?? skillId;
  const said = [gap?.message, ...(gap?.suggestions ?? [])].join(' ');
  const sources = distinct(
    (said.slice(Math.max(0, said.search(/\brecord\b/i))).match(SOURCE) ?? []).flatMap((text) =>
      text.split(/, | and /),
    ),
  );
  const advice =
    /\brecord\b/i.test(said) && sources.length > 0
      ? `，录制时请启用 ${sources.map((source) => `\`${source}\``).join('、')}`
      : '';
  return `「${escapeMarkdown(subject)}」分析缺少${hasMeasured(call) ? '部分' : '所需的'}数据${advice}。`;
}

/** The app and the type of launch that the figures are of. */
export function subjectInChinese({ analysed: { subject } }: SkillCall): string {
  const parts = [
    subject.package && escapeMarkdown(subject.package),
    LAUNCHES[subject.startup_type ?? ''],
  ].filter(Boolean);
  return parts.length > 0 && !/ \d/.test(subject.package ?? '') ? `（${parts.join('，')}）` : '';
}
