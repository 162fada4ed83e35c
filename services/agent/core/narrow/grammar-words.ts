// The words for what is asked about a subject.
import type { Entry } from './subject-words.js';

/** Dropped before phrases are matched, so that "the number of cores" is "number cores". */
export const SILENT = new Set(['the', 'a', 'an', 's', '的']);

export const GRAMMAR_WORDS: Entry[] = [
  [
    { ask: 'count' },
    'how many, how many times, how often, number, count, 几个, 几次, 几条, 几, 多少个, 多少次, 多少条, 多少行, 次数, 个数, 数量, 条数, 总数, 数',
  ],
  [{ ask: 'count', entity: 'frame' }, '多少帧, 帧数'],
  [
    { ask: 'amount', flag: 'time' },
    'how long, how much time, how many ms, how many milliseconds, how many seconds, how slow, duration, latency, 多久, 多长, 多长时间, 多少时间, 多少毫秒, 多少 ms, 几毫秒, 时长',
  ],
  [
    { ask: 'amount' },
    'how much, how big, how large, how high, how many mb, how many bytes, how many mhz, size, value, 多少, 多大, 多高',
  ],
  [{ ask: 'amount', entity: 'power' }, 'how many mw, how many milliwatts, how many watts'],
  [{ ask: 'amount', fn: 'min' }, 'how low'],
  [{ fn: 'change' }, 'grow, grew, growth, increase, delta, net change, 增长, 涨, 增加, 变化'],
  [
    { ask: 'share' },
    '%, percent, percentage, pct, share, fraction, proportion, ratio, utilization, utilisation, 占比, 比例, 百分比, 百分之几, 百分之多少, 使用率, 利用率, 占用率',
  ],
  [
    { ask: 'when' },
    'when, what time, timestamp, start time, how far into, how far in, how soon, how long into, at what point, what point, offset, which second, where in trace, 什么时候, 什么时间, 何时, 啥时候, 第几秒, 几秒开始, 时间点, 时间戳, 哪个时刻, 什么时刻, 开始时间, 第几毫秒, 多少秒开始',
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
    'longest, slowest, worst, max, maximum, peak, highest, biggest, largest, heaviest, jankiest, top, most expensive, costliest, high water mark, 最长, 最慢, 最久, 最差, 最大, 最高, 峰值, 最耗时, 最卡, 最严重, 最重',
  ],
  [
    { fn: 'max', flag: 'most' },
    'most, most often, most common, most frequent, most frequently, noisiest, chattiest, spammiest, spam, flood, 刷屏, dominant, hungriest, 最多, 最频繁, 最常, 最',
  ],
  [{ flag: 'mostly' }, 'mostly, mainly, primarily, usually, 主要, 大部分, 大多, 多数'],
  [
    { fn: 'min' },
    'shortest, fastest, quickest, min, minimum, lowest, smallest, bottom, 最短, 最快, 最小, 最低',
  ],
  [{ fn: 'min', flag: 'most' }, 'least, fewest, idlest, quietest, 最少, 最闲, 最空闲'],
  [{ fn: 'avg' }, 'average, avg, mean, typical, typically, 平均, 均值'],
  [{ fn: 'percentile', percentile: 50 }, 'median, 中位数, 中位'],
  [
    { fn: 'sum' },
    'total, sum, altogether, combined, cumulative, in all, add up, 总共, 一共, 总, 合计, 累计, 共, 加起来',
  ],
  [{ fn: 'first' }, 'first, earliest, 第一, 最早, 首次'],
  [{ fn: 'last' }, 'last one, last, latest, final, at end, 最后, 最晚'],
  [{ ask: 'amount', flag: 'time' }, 'how long did it last, how long did that last'],
  [{ rank: 2 }, 'second, 2nd, next, runner up, 第二, 其次'],
  [{ rank: 3 }, 'third, 3rd, 第三'],
  [{ flag: 'time' }, 'time, ms, millisecond, spend, spent, take, took, cost, 时间, 耗时, 花, 毫秒'],
  [{ flag: 'end' }, 'end, finish, complete, done, 结束, 完成'],
  [
    { flag: 'judges' },
    'why, cause, reason, root cause, fix, wrong, problem, issue, slow, bad, ok, okay, normal, healthy, fine, too, hurt, should, improve, optimize, optimise, explain, analyze, analyse, analysis, bottleneck, held up, hold up, climb, what blocked, who blocked, what is blocking, whats blocking, smooth, excessive, 为什么, 为啥, 为何, 原因, 怎么回事, 怎么办, 优化, 问题, 正常, 慢, 分析, 瓶颈, 导致, 严重, 解释',
  ],
  [
    { flag: 'complains' },
    'feel, felt, sluggish, laggy, lag, choppy, stutter, hitch, jerky, clunky, slowish, snappy, forever, ages, complain, crawl, not smooth, isnt smooth, 肉, 卡, 感觉, 不流畅, 不顺, 不跟手, 迟钝, 一顿一顿, 有点慢, 好慢, 很慢, 太慢, 半天',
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
    'between, gap, before, after, until, while, not, never, than, versus, vs, compared, difference, change, per second, consecutive, in row, overlap, 之间, 间隔, 之前, 之后, 相比, 比, 每秒, 连续',
  ],
  [{ flag: 'serves' }, 'receive, serve, served, handle, incoming, 收到, 处理'],
  [{ flag: 'mentions' }, 'mention, containing, contain, matching, 包含, 提到, 含有, 关于'],
  // A Skill's subject, and no class of a heap dump.
  [{}, 'class loading, loading classes, classes loaded, 类加载'],
  [{ flag: 'choice' }, 'or, 还是'],
  [{ flag: 'towards' }, 'to, into, talk to, 到, 给, 向, 调到'],
  [{ flag: 'leads' }, 'of, for, in, by, from, did, does, during, within, named'],
  [
    {},
    'when i, when we, when you, when it, when scrolling, while scrolling, at most, a little, trace start, start of trace, after trace start, after trace started, trace 开始后, 一下, 一段, 那一段, 这段, 大概, 大约, 帮我, 帮忙, 看看, 请问, 一次, 一个, 单次, 单个',
  ],
  [
    {},
    'is, are, was, were, be, been, do, has, have, had, get, got, go, goes, went, make, made, use, used, using, usage, consume, eat, pull, reach, hit, see, saw, seen, happen, occur, appear, fire, trigger, start, begin, began, kick off, come, came, land, sit, sat, stay, print, say, said, give, tell, find, look, want, need, know, check, can, could, would, will, you, me, i, please, and, but, so, with, on, at, as, about, around, roughly, exactly, actually, really, just, only, still, also, there, here, this, one, single, individual, each, per, every, all, whole, entire, overall, across, over, up, out, off, trace, recording, capture, recorded, call, execute, invoke, invocation, occurrence, wall, wall time, wall clock, long, much, many, how, seconds, sec, mb, kb, gb, bytes, mhz, ghz, level, line, entry, entries, activity, stretch, period, work, amount, like, relative, now, again, build, if, alone, itself, different, distinct, thing, something, stuff, guy, drawn, drew, rendered, presented, produced, captured, traced, logged, spawn, issued, sent, send, perform, performed, occurred, emit, dip, peaked, went down, loaded, version, callback, lifecycle, phase, part, portion, bit, pls, plz, hey, quick, approx, approximately, wise, far, some, left, being, end up, wind up',
  ],
  [
    {},
    '了, 是, 有, 在, 个, 次, 条, 上, 里, 中, 内, 下, 过, 被, 都, 这, 和, 及, 从, 为, 对, 把, 着, 得, 地, 也, 还, 又, 会, 能, 要, 我, 你, 吧, 啊, 呀, 么, 用, 占, 占用, 使用, 消耗, 吃, 耗, 发生, 出现, 触发, 开始, 执行, 调用, 发起, 发, 做, 打, 打印, 输出, 期间, 过程, 时, 整个, 全部, 所有, 处于, 达到, 到底, 分别, 各, 每, 级别, 级, 一, 份, 秒, 值, 内容, 现在, 多, 持续, 待, 渲染, 加载, 数据, 情况, 具体, 当前, 目前, 一般, 通常, 本身, 总体, 整体, 这份, 叫, 来自, 落, 位于, 显示出来, 出来, 起来, 哈, 嘛, 回, 遍, 到了, 放, 算, 记录, 相关, 左右, 实际, 真正, 这台, 这部, 画, 抓, 录',
  ],
];
