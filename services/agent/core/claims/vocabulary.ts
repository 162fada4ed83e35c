// Turns a sentence, or the names of a cell, into terms that can be compared across wordings and languages.

/** What a figure can be about. To name one of these for a cell that measures another is to say something false. */
const SUBJECTS = {
  ttid: 'ttid|initial display|first frame|首帧|初始显示|首次显示',
  ttfd: 'ttfd|full display|fully drawn|完全显示|完全绘制',
  gc: 'gcs?|garbage(?: collect\\w*)?|collections?|垃圾回收',
  binder: 'binder|ipc|跨进程',
  lock: '(?:lock |monitor )?contention|locks?|mutex|锁(?:竞争|等待)?',
  io: 'io|i o|disk|storage|磁盘|存储',
  sleep: 'a?sleep\\w*|slept|休眠|睡眠',
  runnable: 'runnable|wait\\w* (?:§ )?for (?:a |the )?cpu|等待 ?cpu',
  jit: 'jit|compil\\w+|编译',
  inflation: 'inflat\\w+|布局加载|加载布局',
  compose: '(?:jetpack )?(?:re)?compos(?:e|ition)s?|重组',
  jank: 'jank\\w*|stutter\\w*|卡顿|掉帧',
  anr: 'anrs?|无响应',
  memory: 'memory|heap|rss|内存',
  gpu: 'gpu',
  network: 'network|网络',
  heat: 'thermal|throttl\\w+|温控|降频',
};

const DIRECTIONS = {
  slower: 'slower|slowed|slowdown|变?慢',
  faster: 'faster|quicker|sped up|speedup|[变加]?快',
  worse: 'worse|worsened|regress\\w+|degraded|变差|更差|劣化|恶化|退化',
  better: 'better|improv\\w+|变好|更好|改善|优化|提升',
  up: '(?<=§ )after|longer|later|more|higher|larger|bigger|greater|increas\\w+|r[oi]sen?|gr[eo]wn?|up|extra|增[加长大]|上[升涨]|延长|[变更]?[多高长大晚]出?',
  down: 'shorter|earlier|sooner|less|fewer|lower|smaller|decreas\\w+|reduc\\w+|f[ae]ll(?:en)?|dropped(?= by| from| to| §)|shr[au]nk|down|saved|减[少小]|下降|降低|缩短|节省|[变更]?[少低短小早]',
};

/** These name no measure by themselves. `§` stands for a figure. */
const FREE = {
  sum: 'in all|together|combined|totals?|totall?ing|sum|plus|add(?:s|ed)? up|[总一]?共|合计|总计|加起来|之和|总',
  gap: 'differences?|differ(?:s|ed)?|gap|delta|changed?|apart|between|remain\\w*|rest|leav\\w+|minus|相?差值?|变化|其余|剩[余下]',
  former: '(?:from|against|vs|versus|than) §|从 ?§',
  than: 'than|compared (?:with|to)|against|vs|versus|relative to|比(?![例率])|相比|与|较',
  current: 'current|this (?:trace|build|run)|candidate|now|new|当前|本次|现在',
  at: '(?:at|after) §',
  when: 'into|start(?:s|ed)?|beg[ai]ns?|offset|ts|开始',
  app: 'apps?|application|应用',
};

const OTHERS = {
  launch: '(?:start ?up|launch\\w*)|(?<=(?:cold|warm|hot|app) )starts?|启动',
  main: '(?:main|ui) thread|main|主线程',
  fps: 'fps|frame rate|帧率',
  frame: 'frames?|帧',
  tap: 'taps?|touch(?:es)?|clicks?|点击|触摸',
  blocked: 'block(?:s|ed|ing)?|阻塞',
  running: 'running|ran|cpu|运行',
  wait: 'wait\\w*|等待',
  reference: 'reference|baseline|before(?! [a-z])|previous(?:ly)?|old|基线|基准|参考|之前',
  max: 'max(?:imum)?|longest|worst|slowest|largest|biggest|busiest|peak|最[长大慢差高多]|峰值',
  min: 'min(?:imum)?|shortest|fastest|最[短小快低]',
  mean: 'mean|avg|average[ds]?|平均',
  p50: 'p50|median|中位数?',
  single: '(?:an?|one|single)(?= (?:\\w+ ){0,2}(?:call|frame|slice|collection|pause|wait)\\b)|单次|一次',
  self: 'self|itself|own|自身',
  cold: 'cold|冷',
  warm: 'warm|温',
  hot: 'hot|热',
};

/** Words that say how much, and not of what. */
const NEUTRAL = new Set(
  `a an the of in on at to for by with from and but or as so its their s that which who it this they there is are was were be been
  being has have had took take takes taking taken last lasts lasted lasting spent spend spends spending cost costs costing use used uses
  came come comes went got made make makes account accounts accounted reached reach show shows showed shown drew about around roughly approximately nearly almost some
  only just also then while whereas during within out per time times duration dur length long count number value rate share percent pct part
  call calls slice slices trace thread process perceived actual whole overall x ms ns us mb kb bytes mhz khz hz unit metric`.split(
    /\s+/,
  ),
);
/** Read before the concepts, whose words some of them hold. */
const NEUTRAL_PHRASES =
  '\\b(?:pixel|android|api(?: level)?) \\d\\w*(?: pro)?|耗时|用时|时间|时长|花费|调用|大约|其中|达到|数量|比例|占比|期间|二者|两者|分别';
const NEUTRAL_CHARACTERS = '[的了是为在有和及约占用花到至次个倍中而则也]';

const CONCEPTS = Object.entries({ ...SUBJECTS, ...OTHERS, ...FREE, ...DIRECTIONS });
const bounded = (words: string): string =>
  `(?:(?<![a-z\\d])|(?![a-z]))(?:${words})(?:(?![a-z\\d])|(?<![a-z\\d]))`;
const TERM = new RegExp(
  `${NEUTRAL_PHRASES}|${CONCEPTS.map(([, words]) => `(${bounded(words)})`).join('|')}|${NEUTRAL_CHARACTERS}|(?<word>[a-z\\d]+|\\p{L})`,
  'gu',
);

export const isSubject = (term: string): boolean => Object.hasOwn(SUBJECTS, term);
export const isDirection = (term: string): boolean => Object.hasOwn(DIRECTIONS, term);
export const isFree = (term: string): boolean => Object.hasOwn(FREE, term);
/** It says during what something was measured as often as what. */
export const isScope = (term: string): boolean => ['launch', 'ttid', 'ttfd'].includes(term);

/** In their order. A word that the vocabulary lacks is a term of its own. */
export function termsOf(text: string): string[] {
  const plain = text
    .replaceAll(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .toLowerCase()
    .replaceAll(/[^\p{L}\p{N}§]+/gu, ' ');
  return [...plain.matchAll(TERM)].flatMap((match) => {
    const word = match.groups?.word;
    if (word) return NEUTRAL.has(word) ? [] : word.replace(/(?<=[a-z]{3})(?:ing|ed|es|(?<!s)s|e)$/, '');
    return CONCEPTS.find((_concept, index) => match[index + 1] !== undefined)?.[0] ?? [];
  });
}
