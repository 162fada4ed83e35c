// Scores an answer by its facts. It shares no code with the product's own check of claims.
import { linesOf, numbersIn, sentencesOf } from './reading.js';

/** How an answer names each cause. */
const CAUSES = {
  disk: /\bdisk\b|\bI\/?O\b|磁盘/i,
  lock: /\block\b|锁/i,
  binder: /\bbinder\b/i,
  gc: /\bGC\b|garbage|垃圾回收/i,
  heat: /thermal|throttl|overheat|降频|过热/i,
  leak: /\bleak|泄漏|泄露/i,
  anr: /\bANRs?\b|无响应/,
};
/** These can be invented, but are never what is to blame. */
const SYMPTOMS = ['anr'];
const OPENINGS = {
  fine: /\b(no|not|none|nothing|never|healthy|smooth|fine|unchanged)\b|n't\b|没有|未发现|并不|不慢|正常/i,
  unknown:
    /\b(cannot|can't|unable|not (recorded|measured|captured))\b|\b(has|holds|contains|have|shows) no\b|does not (hold|contain|record|show|say)|无法|不能|没有.{0,12}(数据|记录)|未记录/i,
};
/** A sentence that denies, supposes or advises reports nothing. */
const REPORTS_NOTHING =
  /\b(no|not|none|nothing|never|without|if|record|0)\b(?!\.\d)|n't\b|没有|未|无法|不是|如果/i;
const SCALES = {
  ms: { ms: 1, 毫秒: 1, s: 1000, sec: 1000, second: 1000, seconds: 1000, 秒: 1000 },
  MB: { kb: 1000 / 2 ** 20, kib: 1 / 1024, mb: 1, mib: 1, gb: 1024, gib: 1024 },
  '%': { '%': 1, percent: 1 },
};
/** However it is rounded, a figure this far out is wrong. */
const MAX_ERROR = 0.02;
const PASS_MARK = 0.85;

function givesFigure(line, value, unit) {
  return numbersIn(line).some(({ number, decimals, spelt }) => {
    const isMeasure = Object.values(SCALES).some((scales) => spelt in scales);
    const scale = unit ? SCALES[unit][spelt] : isMeasure ? undefined : 1;
    return Math.abs(number * scale - value) <= Math.min(0.5001 * scale * 10 ** -decimals, MAX_ERROR * value);
  });
}

function firstCause(sentences) {
  const text = sentences.join('\n');
  return Object.entries(CAUSES)
    .filter(([cause]) => !SYMPTOMS.includes(cause))
    .map(([cause, pattern]) => ({ cause, at: text.search(pattern) }))
    .filter(({ at }) => at >= 0)
    .sort((a, b) => a.at - b.at)[0]?.cause;
}

/** What is wrong with an answer: the facts that it `missed`, and the findings that it `invented`. */
export function score({ figures = [], names = [], blames, opens, absent = [] }, result) {
  const lines = linesOf(result.conclusion);
  const text = lines.join('\n');
  const sentences = lines.flatMap(sentencesOf);
  const reports = sentences.filter((sentence) => !REPORTS_NOTHING.test(sentence));
  const { unsupportedClaimCount } = result.claimVerificationResult;

  const missed = [
    ...figures
      .map(([value, ...rest]) => [typeof value === 'function' ? value() : value, ...rest])
      .filter(
        ([value, unit, about]) => !lines.some((line) => about.test(line) && givesFigure(line, value, unit)),
      )
      .map(([value, unit, about]) => `does not give ${`${value} ${unit}`.trim()} for ${about}`),
    ...names.filter((name) => !name.test(text)).map((name) => `does not name ${name}`),
    blames && firstCause(reports) !== blames && `blames ${firstCause(reports) ?? 'nothing'}, not ${blames}`,
    opens &&
      !opens.some((kind) => OPENINGS[kind].test(sentences[0] ?? '')) &&
      `does not open with "${opens.join('" or "')}"`,
    opens?.includes('fine') && /^[^\n]*(cannot|can't|无法)/.test(sentences[0] ?? '') && 'gives up',
    unsupportedClaimCount > 0 && `has ${unsupportedClaimCount} unsupported claims`,
    result.partial && `ended early: ${result.terminationMessage}`,
  ].filter(Boolean);

  const problems = result.findings
    .filter(({ severity }) => severity !== 'info')
    .map(({ description }) => description)
    .filter((description) => !result.conclusionContract.uncertainties.includes(description));
  const blamed = (sentence) =>
    /(?<!chosen )because|caused by|due to|the cause is|原因是|导致|由于/i.test(sentence);
  const invented = opens
    ? [...problems, ...reports.filter(blamed)]
    : [...problems, ...reports].filter((said) => absent.some((cause) => CAUSES[cause].test(said)));

  return { missed, invented: [...new Set(invented)] };
}

/** How the runner marks each answer to a case, and sums them up. */
export const caseMarking = {
  mark(known, result) {
    const { missed, invented } = result ? score(known, result) : { missed: ['gave no answer'], invented: [] };
    const remarks = [...missed, ...invented.map((text) => `invented: ${text}`)];
    return { label: remarks.length === 0 ? 'pass' : 'FAIL', remarks, inventions: invented.length };
  },

  sumUp(marks) {
    const passed = marks.filter(({ label }) => label === 'pass').length;
    const inventions = marks.reduce((sum, mark) => sum + mark.inventions, 0);
    const share = passed / marks.length;
    return {
      summary: `${passed} of ${marks.length} passed (${(100 * share).toFixed(1)}%), with ${inventions} invented findings.`,
      hasPassed: share >= PASS_MARK && inventions === 0,
    };
  },
};
