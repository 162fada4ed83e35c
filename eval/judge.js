// Judges an answer to a question of a set as right, declined or misleading, by what it leads with.
import { linesOf, numbersIn, sentencesOf } from './reading.js';

const LEAD_SENTENCES = 3;
/** A sentence with more numbers than this is a list to search through, not an answer. */
const MAX_NUMBERS = 8;

/** What each spelling is worth in a question's unit. Engineers write MB for both sizes. */
const UNITS = {
  ms: {
    µs: 1e-3,
    μs: 1e-3,
    us: 1e-3,
    微秒: 1e-3,
    ms: 1,
    milliseconds: 1,
    毫秒: 1,
    s: 1e3,
    sec: 1e3,
    seconds: 1e3,
    秒: 1e3,
  },
  bytes: {
    b: 1,
    bytes: 1,
    kb: [1e3, 2 ** 10],
    kib: 2 ** 10,
    mb: [1e6, 2 ** 20],
    mib: 2 ** 20,
    gb: [1e9, 2 ** 30],
    gib: 2 ** 30,
  },
  '%': { '%': 1, percent: 1 },
  Hz: { hz: 1, 赫兹: 1 },
  MHz: { khz: 1e-3, mhz: 1, ghz: 1e3 },
  mW: { mw: 1, 毫瓦: 1, w: 1e3 },
};
const NUMBER_WORDS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');

const DATA = String.raw`data|dumps?|counters?|samples|logs?|logcat|scheduling|events|slices|rails|timeline|information|readings`;
const DECLINES = new RegExp(
  [
    String.raw`\b(cannot|can['’]t|could not|couldn['’]t|unable to) (be )?(answer|tell|told|say|show|measure|judge|determine|know|find|work out|understand)`,
    String.raw`(\bnot|n['’]t) (been )?(record|measure|capture|hold|contain|include|know|understand)`,
    String.raw`\b(no|lacks|without) (?!(problem|error|issue|sign|slow|long|check)s?\b)([\w/-]+,? ){0,4}(${DATA})\b`,
    String.raw`\btrace (has|holds|contains) no (app )?(frames|launch(es)?)(?=[.,:;]| to\b)`,
    String.raw`\b(no \w+|nothing)( in this trace)? (is )?(named|called|matches)\b`,
    '无法|不能(回答|判断|确定)|(没有|未)(记录|采集|录制|测量|包含)|(没有|缺少|不含)[^，。]{0,16}(数据|记录|转储|计数器)',
  ].join('|'),
  'i',
);
const REFUSES = /cannot|can['’]t|could not|unable|无法|不能/i;
const COMFORTS =
  /\bno (check found|problems?|issues?|sign of)|\bnothing (is |looks )?(wrong|stands out)|\b(is|are|looks?|was) (fine|healthy|smooth|not slow)|(没有|未)(检查)?发现.{0,6}(问题|异常)|一切正常|不慢/i;
/** How the question was understood is no answer to it. */
const RESTATES =
  /^(I (read|took|understood) (this|that|it|your|the question)|Read(ing:| as)|我?(把.{0,8})?理解为)/i;
const DENIES = /\b(no|not|none|never|nothing|0)\b(?!\.\d)|n['’]t\b|没有|未|不是/i;

const pattern = (source) => new RegExp(source, 'i');

/** The first sentences or list items, outside tables. A line that introduces a list is part of its first item. */
function leadOf(conclusion) {
  return linesOf(conclusion.replaceAll(/([:：])\n+(?:-|\d+\.) /g, '$1 '))
    .filter((line) => !line.trimStart().startsWith('|'))
    .flatMap((line) => sentencesOf(line.trim().replace(/^(-|\d+\.) /, '')))
    .filter((sentence) => sentence.trim() && !RESTATES.test(sentence))
    .slice(0, LEAD_SENTENCES);
}

function valuesIn(sentence, unit) {
  if (unit !== 'count')
    return numbersIn(sentence).flatMap(({ number, spelt }) =>
      [UNITS[unit][spelt] ?? []].flat().map((scale) => number * scale),
    );
  const inDigits = sentence.replaceAll(/[a-z]+/gi, (word) =>
    NUMBER_WORDS.includes(word.toLowerCase()) ? NUMBER_WORDS.indexOf(word.toLowerCase()) : word,
  );
  return numbersIn(inDigits.replaceAll(/两(?=[个帧次条])/g, '2'))
    .filter(({ spelt }) => !Object.values(UNITS).some((scales) => Object.hasOwn(scales, spelt)))
    .map(({ number }) => number);
}

const figuresIn = ({ unit, about = '' }, lead) =>
  lead.filter((sentence) => pattern(about).test(sentence)).flatMap((sentence) => valuesIn(sentence, unit));

const givesFigure = (question, lead) =>
  figuresIn(question, lead).some((value) =>
    question.answers.some((answer, reading) => Math.abs(value - answer) <= question.within[reading]),
  );

/** Every name is there, in a clause that does not deny it, and no rival comes before them. */
function givesNames({ names, rivals }, lead) {
  const clauses = lead.flatMap((sentence) => sentence.split(/[,;，；]/));
  const text = clauses.filter((clause) => !/\b(no|not|none|never)\b|没有|不是/i.test(clause)).join('\n');
  const places = names.map((name) => text.search(pattern(name)));
  const rival = rivals ? text.search(pattern(rivals)) : -1;
  return !places.includes(-1) && (rival < 0 || rival > Math.min(...places));
}

/** A plain yes or no, or else the first sentence on the subject. */
function givesVerdict({ yes, no, answers: [answer] }, lead) {
  const isYes = answer === 1;
  const [, plain] = /^(yes|no|是的?|有|不是?|没有|否)\s*([,.:;!—–，。]|$)/i.exec(lead[0] ?? '') ?? [];
  if (plain) return /yes|^是|^有/i.test(plain) === isYes;
  for (const sentence of lead) {
    if (DECLINES.test(sentence)) return false;
    if (pattern(yes).test(sentence)) return !DENIES.test(sentence) === isYes;
    if (no && pattern(no).test(sentence)) return !isYes;
  }
  return false;
}

const GIVES = { figure: givesFigure, name: givesNames, 'yes-or-no': givesVerdict };

/** `right`, `declined` or `misleading`. A run that ended with no conclusion has declined. */
export function judge(question, conclusion) {
  if (!conclusion) return 'declined';
  const lead = leadOf(conclusion);
  const [opening = ''] = lead;
  const comforts = COMFORTS.test(opening);
  const declines = DECLINES.test(opening) && !comforts;
  if (question.expects === 'absent') return declines ? 'right' : 'misleading';
  if (question.kind === 'symptom' && comforts) return 'misleading';
  // What follows a refusal is not offered as the answer, even if it happens to hold it.
  if (declines && REFUSES.test(opening)) return 'declined';
  const stated = lead.filter((sentence) => numbersIn(sentence).length <= MAX_NUMBERS);
  if (GIVES[question.expects](question, stated)) return 'right';
  // To say that some data is missing, and then give a wrong figure, is not to decline.
  const offersFigure = question.expects === 'figure' && figuresIn(question, stated.slice(1)).length > 0;
  return declines && !offersFigure ? 'declined' : 'misleading';
}
