// The words for what is asked about a subject.
import type { Entry } from './subject-words.js';

/** Dropped before phrases are matched, so that "the number of cores" is "number cores". */
export const SILENT = new Set(['the', 'a', 'an', 's', '的']);

export const GRAMMAR_WORDS: Entry[] = [
  [
    { ask: 'count', unit: 'count' },
    'how many, how many times, how often, number, num, nr, count, 几个, 几次, 几条, 几, 多少个, 多少次, 多少条, 多少行, 次数, 个数, 数量, 条数, 总数, 数',
  ],
  [{ ask: 'count', entity: 'frame' }, '多少帧, 帧数'],
  [
    { ask: 'amount', flag: 'time', unit: 'ms' },
    'how long, how much time, how many ms, how many milliseconds, how many seconds, how slow, duration, latency, 多久, 多长, 多长时间, 多少时间, 多少毫秒, 多少 ms, 几毫秒, 时长',
  ],
  [{ ask: 'amount' }, 'how much, how big, how large, how high, how many mhz, value, 多少, 多大, 多高'],
  [{ ask: 'amount', unit: 'MB' }, 'how many mb, how many kb, how many bytes, how many megs, size'],
  [{ unit: 'MB' }, 'mb, kb, gb, bytes'],
  [{ ask: 'amount', entity: 'power' }, 'how many mw, how many milliwatts, how many watts'],
  [{ ask: 'amount', entity: 'power', fn: 'sum' }, 'how many joules, how many mj'],
  [{ ask: 'amount', fn: 'min' }, 'how low'],
  [{ fn: 'change' }, 'go up, went up, increase, delta, net change, 增长, 涨, 增加, 变化'],
  [{ fn: 'change', hint: 'counter', name: 'mem.rss' }, 'grow, grew, grown, growth'],
  [
    { ask: 'share', unit: '%' },
    '%, percent, percentage, pct, share, fraction, proportion, ratio, utilization, utilisation, 占比, 比例, 百分比, 百分之几, 百分之多少, 使用率, 利用率, 占用率',
  ],
  [
    { ask: 'when' },
    'when, what time, timestamp, ts, start time, how far into, how far in, how soon, how long into, at what point, what point, offset, which second, where in trace, 什么时候, 什么时间, 何时, 啥时候, 第几秒, 几秒开始, 时间点, 时间戳, 哪个时刻, 什么时刻, 开始时间, 第几毫秒, 多少秒开始',
  ],
  [{ ask: 'who' }, 'who, whom, whose, 谁'],
  [
    { ask: 'which' },
    'which, what, whats, where, name, list, show, 哪, 哪个, 哪些, 哪一, 哪条, 哪次, 哪里, 什么, 啥, 列出, 叫什么',
  ],
  [
    { ask: 'whether' },
    'any, anything, ever, at all, is there, are there, was there, were there, whether, 有没有, 是否, 是不是, 吗, 有无, 没有',
  ],
  [{ ask: 'id' }, 'id, token'],
  [{ ask: 'id', hint: 'process' }, 'pid, process id, 进程号'],
  [{ ask: 'id', hint: 'thread' }, 'tid, thread id, 线程号'],
  [
    { fn: 'max' },
    'longest, slowest, worst, max, maximum, peak, highest, biggest, largest, fattest, nastiest, ugliest, priciest, heaviest, jankiest, top, most expensive, costliest, high water mark, 最长, 最慢, 最久, 最差, 最大, 最高, 峰值, 最耗时, 最卡, 最严重, 最重',
  ],
  [
    { fn: 'max', flag: 'most' },
    'most, most often, most common, most frequent, most frequently, most repeated, commonest, 最常见, 重复最多, noisiest, chattiest, spammiest, spam, flood, hammer, 刷屏, dominant, hungriest, 最多, 最频繁, 最常, 最',
  ],
  [
    { flag: 'mostly' },
    'mostly, prefer, favor, favour, tend to, mainly, primarily, usually, 主要, 大部分, 大多, 多数',
  ],
  [
    { fn: 'min' },
    'shortest, fastest, quickest, min, minimum, lowest, smallest, bottom, 最短, 最快, 最小, 最低',
  ],
  [{ fn: 'min', flag: 'most' }, 'least, fewest, idlest, quietest, 最少, 最闲, 最空闲'],
  [{ fn: 'avg' }, 'average, avg, mean, typical, typically, 平均, 均值'],
  [{ fn: 'percentile', percentile: 50 }, 'median, 中位数, 中位'],
  [
    { fn: 'sum' },
    'total, sum, altogether, together, summed, combined, cumulative, in all, add up, 总共, 一共, 总, 合计, 累计, 共, 加起来',
  ],
  [{ fn: 'first' }, 'first, earliest, 第一, 最早, 首次'],
  [{ fn: 'last' }, 'last one, last, latest, final, at end, 最后, 最晚'],
  [{ ask: 'amount', flag: 'time' }, 'how long did it last, how long did that last'],
  [{ rank: 2 }, 'second, 2nd, next, runner up, 第二, 其次'],
  [{ rank: 3 }, 'third, 3rd, 第三'],
  [{ flag: 'time' }, 'time, ms, millisecond, spend, spent, take, took, cost, 时间, 耗时, 花, 毫秒'],
  [{ flag: 'end' }, 'end, wrap up, finish, complete, done, 结束, 完成'],
  [
    { flag: 'judges' },
    'why, cause, reason, root cause, fix, wrong, problem, issue, slow, bad, ok, okay, normal, healthy, fine, too, hurt, should, improve, faster, quicker, speed up, take long, took long, bound, blame, fault of, worry, concern, weird, suspicious, unusual, stand out, optimize, optimise, explain, analyze, analyse, analysis, bottleneck, held up, hold up, climb, what blocked, who blocked, what is blocking, whats blocking, smooth, excessive, 为什么, 为啥, 为何, 原因, 怎么回事, 怎么办, 优化, 问题, 正常, 慢, 分析, 瓶颈, 导致, 严重, 解释',
  ],
  [
    { flag: 'complains' },
    'feel, felt, drag, terrible, awful, horrible, sluggish, laggy, lag, choppy, stutter, hitch, jerky, clunky, slowish, snappy, forever, ages, complain, crawl, not smooth, isnt smooth, get hot, get warm, run hot, heat up, toasty, 发烫, 肉, 卡, 感觉, 不流畅, 不顺, 不跟手, 迟钝, 一顿一顿, 有点慢, 好慢, 很慢, 太慢, 半天',
  ],
  [
    { flag: 'breakdown' },
    'time go, time going, time went, eating, ate, taking so long, takes so long, took so long, so long, breakdown, break down, inside, doing, 慢在哪, 卡在哪, 花在哪, 耗在哪, 时间都去哪, 里面, 内部, 在干什么, 在做什么, 在干嘛',
  ],
  [
    { flag: 'refers' },
    'it, its, that, those, them, they, their, these, that one, this one, same, then, 它, 那, 那个, 这个, 那次, 这次, 那条, 这条, 那一, 这一, 该, 其中, 当时, 那时',
  ],
  [{ flag: 'continues' }, 'what about, how about, same for, and for, 呢'],
  [
    { flag: 'except' },
    'except, excluding, exclude, other than, besides, apart from, aside from, ignoring, not counting, without, 除了, 除去, 排除, 不算, 不含',
  ],
  [
    { flag: 'relates' },
    'between, gap, before, after, until, till, while, not, never, isnt, arent, wasnt, werent, didnt, doesnt, non, will, would, twice, streak, back to back, same time, simultaneously, than, versus, vs, compared, difference, change, per second, consecutive, in row, overlap, 之间, 间隔, 之前, 之后, 相比, 比, 每秒, 连续',
  ],
  [{ flag: 'serves' }, 'receive, land in, arrive, serve, served, handle, incoming, 收到, 处理'],
  [{ flag: 'mentions' }, 'mention, containing, contain, matching, 包含, 提到, 含有, 关于'],
  [{ flag: 'choice' }, 'or, 还是'],
  [{ flag: 'towards' }, 'to, into, talk to, 到, 给, 向, 调到'],
  [{ flag: 'leads' }, 'of, for, in, by, from, did, does, during, within, named'],
];
