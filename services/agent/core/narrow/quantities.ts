// The parts of a question that hold a number: windows, thresholds, ranks and ids.
import type { Meaning } from './meaning.js';

const NUMBER = String.raw`(\d{1,9}(?:\.\d{1,9})?)`;
const TIME = String.raw`(ms|msecs?|millis(?:econds?)?|毫秒|us|µs|微秒|s|secs?|seconds?|秒钟?)(?![a-z])`;
const UNIT = String.raw`(?:${TIME}|([kmg]i?b|[mg]hz|m?w|%|percent|fps)(?![a-z]))`;
const SMALL = 'one two three four five six seven eight nine ten'.split(' ');
const FEW = String.raw`(\d{1,2}|${SMALL.join('|')}|[一两二三四五六七八九十])`;
const OVER = String.raw`>=?|≥|\b(?:over|above|beyond|past|exceed(?:s|ed|ing)?|at least|(?:long|slow|high|bigg|larg|great)er than|more than|worse than)|超过了?|超出|大于|高于|长于|多于|超`;
const UNDER = String.raw`<=?|≤|\b(?:under|below|within|(?:short|fast|low|small|quick)er than|less than)|小于|低于|少于|不到|不超过|短于`;
const SUPERLATIVE = String.raw`(?= ?(?:\w+est|worst|most)\b)`;
const SIZES: Record<string, [unit: string, size: number]> = {
  kb: ['MB', 1 / 1024],
  mb: ['MB', 1],
  gb: ['MB', 1024],
  mhz: ['MHz', 1],
  ghz: ['MHz', 1e3],
  mw: ['mW', 1],
  w: ['mW', 1e3],
  '%': ['%', 1],
  percent: ['%', 1],
  fps: ['fps', 1],
};
/** What a unit says of the subject, if no word names one. */
const IMPLIED: Record<string, Meaning> = {
  MB: { hint: 'counter', name: 'mem.rss' },
  MHz: { hint: 'counter', name: 'cpufreq' },
  mW: { entity: 'power' },
  fps: { flag: 'rate' },
};
const PANEL_RATE = '(?:60|90|120|144)';

const few = (word = '1'): number =>
  Number(word) || SMALL.indexOf(word) + 1 || '一二三四五六七八九十'.indexOf(word.replace('两', '二')) + 1;
const ms = (digits = '1', unit = 's'): number =>
  (Number.isNaN(Number(digits)) ? few(digits) : Number(digits)) *
  (/^(m|毫)/.test(unit) ? 1 : /^(u|µ|微)/.test(unit) ? 1e-3 : 1e3);

type Groups = (string | undefined)[];

const bound =
  (side: 'over' | 'under') =>
  ([digits, time, other]: Groups): Meaning => {
    const [unit, size = 1] = SIZES[other?.replace('i', '') ?? ''] ?? [];
    const filter = { [side]: time ? ms(digits, time) : Number(digits) * size };
    return { filter, unit: time ? 'ms' : unit, ...(unit && IMPLIED[unit]) };
  };

const AMOUNT = String.raw`(\d{1,9}(?:\.\d{1,9})?|${SMALL.join('|')}|[一两二三四五六七八九十])`;
const RULES: [pattern: string, read: (groups: Groups) => Meaning][] = [
  [
    String.raw`(?:\b(?:between|from) |从 ?)?第? ?(?:t ?= ?)?${NUMBER} ?(?:${TIME})? ?(?:-|–|~|～|\.\.|to|and|until|到|至) ?第? ?(?:t ?= ?)?${NUMBER} ?${TIME}(?: ?之间| mark)?`,
    ([from, fromUnit, to, unit]) => ({
      window: { startMs: ms(from, fromUnit ?? unit), endMs: ms(to, unit) },
    }),
  ],
  [
    String.raw`(?:\b(?:within the )?first |(?:最|开)?[前头]|最初)(?: ?${AMOUNT})? ?${TIME}`,
    ([digits, unit]) => ({ window: { endMs: ms(digits, unit) } }),
  ],
  [
    String.raw`(?:\b(?:last|final) |最后)(?: ?${AMOUNT})? ?${TIME}`,
    ([digits, unit]) => ({ window: { startMs: -ms(digits, unit) } }),
  ],
  [
    String.raw`\b(?:after|since|from) (?:the )?(?:t ?= ?)?${NUMBER} ?${TIME}(?: mark| on(?:wards?)?\b)?`,
    ([digits, unit]) => ({ window: { startMs: ms(digits, unit) } }),
  ],
  [
    String.raw`第? ?${NUMBER} ?${TIME} ?[之以]?后`,
    ([digits, unit]) => ({ window: { startMs: ms(digits, unit) } }),
  ],
  [
    String.raw`\b(?:before|until|up to) (?:the )?(?:t ?= ?)?${NUMBER} ?${TIME}(?: mark)?`,
    ([digits, unit]) => ({ window: { endMs: ms(digits, unit) } }),
  ],
  [
    String.raw`第? ?${NUMBER} ?${TIME} ?[之以]前`,
    ([digits, unit]) => ({ window: { endMs: ms(digits, unit) } }),
  ],
  [String.raw`(?:${UNDER}) ?${NUMBER} ?(?:${UNIT})?`, bound('under')],
  [String.raw`(?:${OVER}) ?${NUMBER} ?(?:${UNIT})?`, bound('over')],
  [
    String.raw`${NUMBER} ?${UNIT} ?(?:\+|以上|or (?:more|longer|slower|worse)|and (?:up|above)|budget|deadline)`,
    bound('over'),
  ],
  [String.raw`${NUMBER} ?${UNIT} ?(?:以下|以内|or less)`, bound('under')],
  [
    String.raw`\bat (?:the )?(?:t ?= ?)?${NUMBER} ?${TIME}(?: mark)?`,
    ([digits, unit]) => ({ window: { startMs: ms(digits, unit), endMs: ms(digits, unit) } }),
  ],
  [
    String.raw`(?:\b(?:around|near) ${NUMBER} ?${TIME}|第? ?${NUMBER} ?${TIME} ?(?:左右|附近))`,
    ([a, aUnit, b, bUnit]) => {
      const at = ms(a ?? b, aUnit ?? bUnit);
      return { window: { startMs: Math.max(0, at - 500), endMs: at + 500 } };
    },
  ],
  [
    String.raw`p(\d\d(?:\.\d)?)\b|(\d\d)(?:th|st|nd|rd)? ?(?:percentile|pctl|百?分位数?)`,
    ([short, long]) => ({ fn: 'percentile', percentile: Number(short ?? long) }),
  ],
  [
    String.raw`top[ -]?${FEW}\b|前 ?${FEW}|${FEW}${SUPERLATIVE}|(?<=est |worst |最.的 ?)${FEW}(?![\d.])(?!个?(?:帧|次|条)?的)`,
    (groups) => ({ limit: Math.min(40, Math.max(1, few(groups.find(Boolean)))) }),
  ],
  [
    String.raw`(?:cpu|core|核心?) ?#?(\d{1,3})(?![\d.]| ?(?:ms|s|%|秒|毫秒)(?![a-z]))|(\d{1,3}) ?号核心?`,
    ([a, b]) => ({ hint: 'cpu', filter: { cpu: Number(a ?? b) } }),
  ],
  [
    String.raw`(?:frame|vsync|token|帧号?)(?: ?(?:id|number|token))? ?[#=:]? ?(\d{1,18})\b(?!\.\d| ?${TIME})|第 ?(\d{1,18}) ?帧`,
    ([a, , b]) => ({ entity: 'frame', name: a ?? b }),
  ],
  [String.raw`\d{2,3} ?fps\b`, () => ({ flag: 'rate' })],
  [
    String.raw`${PANEL_RATE} ?(?:hz)? ?(?:or|vs|还是) ?${PANEL_RATE}(?: ?hz)?(?! ?[\d.]*(?:fps|ms|%)|\d)`,
    () => ({ entity: 'device', fact: 'refresh rate', flag: 'choice' }),
  ],
  [String.raw`(\d{2,3}) ?(?:hz|赫兹)`, ([is]) => ({ entity: 'device', fact: 'refresh rate', is })],
  [String.raw`(?:android|安卓) ?(\d{1,2})\b`, ([is]) => ({ entity: 'device', fact: 'Android version', is })],
];

const PATTERNS = RULES.map(([pattern, read]) => [new RegExp(pattern, 'y'), read] as const);

/** The quantity that begins at `index` of a question in lower case, and its length. */
export function quantityAt(text: string, index: number): [Meaning, length: number] | undefined {
  for (const [pattern, read] of PATTERNS) {
    pattern.lastIndex = index;
    const [found, ...groups] = pattern.exec(text) ?? [];
    if (found) return [read(groups), found.length];
  }
  return undefined;
}
