// The words that change nothing in a question. Any other word must be accounted for.
import type { Entry } from './subject-words.js';

export const FILLER_WORDS: Entry[] = [
  [
    {},
    'when i, when we, when you, when it, when scrolling, while scrolling, at most, a little, trace start, start of trace, after trace start, after trace started, trace 开始后, 一下, 一段, 那一段, 这段, 大概, 大约, 帮我, 帮忙, 看看, 请问, 一次, 一个, 单次, 单个',
  ],
  [
    {},
    'is, are, was, were, be, been, do, has, have, had, get, got, go, goes, went, make, made, use, used, using, usage, consume, eat, pull, reach, hit, see, saw, seen, happen, occur, appear, fire, trigger, start, begin, began, kick off, come, came, land, sit, sat, stay, print, say, said, give, tell, find, look, want, need, know, check, can, could, would you, will you, would like, you, me, i, please, and, but, so, with, on, at, as, about, around, roughly, exactly, actually, really, just, only, still, also, there, here, this, one, single, individual, each, per, every, all, whole, entire, overall, across, over, up, out, off, trace, recording, capture, recorded, call, execute, invoke, invocation, occurrence, wall, wall time, wall clock, long, much, many, how, seconds, sec, mhz, ghz, level, line, entry, entries, activity, stretch, period, work, amount, like, relative, now, again, build, if, alone, itself, different, distinct, thing, something, stuff, guy, drawn, drew, rendered, presented, produced, captured, traced, logged, issued, sent, send, perform, performed, occurred, emit, dip, peaked, went down, loaded, version, callback, lifecycle, phase, part, portion, bit, pls, plz, hey, quick, approx, approximately, wise, far, some, left, being, end up, wind up',
  ],
  // What people say around a question.
  [
    {},
    'tbh, imo, asap, users say, users report, qa, tester, lead, boss, manager, pm, colleague, teammate, coworker, team, people, folks, customer, reviewer, he, she, right, true, correct, any point, some point, watch, tablet, chunk, piece, art, anyone, anybody, someone, somebody, in one go, thanks, thx, ty, hi, hello, yo, hmm, btw, fyi, lol, wtf, tho, though, anyway, ballpark, rough, exact, precisely, basically, literally, honestly, currently, even, already, yet, maybe, perhaps, probably, possibly, kinda, sorta, pretty, very, quite, super, damn, heck, hell, on earth, right now, so far, curious, wonder, wondering, idea, no idea, not sure, sure, think, guess, remind, confirm, help, let, lets, gimme, im, ive, u, ur, your, mine, ours, am, gonna, wanna, seem, appear to, question, answer, info, figure, stat, report, measure it, compute, calculate, grab, such, both, either, other, else, those ones, where possible, throughout, through, along, via, onto, upon, session, sample trace, file here, this run, this file, test run',
  ],
  // Verbs that only tie a subject to its measure.
  [
    {},
    'lose to, lost to, lose on, lost on, waste, going, spin up, spun up, peg, rise, rose, climb to, jump, fall, fell, sink, settle, hover, remain, finish up, pay, require, demand, observe, detect, notice, push, post, dispatch, submit, request, initiate, originate, taken, taking up, take up, took up, chew, chew up, gobble, suck, suck up, soak up, rack up, clock in, clocked in, come to, come in at, account for, amount to, gone, gotten, getting, keep, kept, put, show up, showed up, turn up, pop up, crop up, exist, present, contribute, involve, experience, suffer, incur, encounter, blow, blew, blown, bust, breach, cross, manage, kick in, kicked in, going on, drawing, top out, max out, bottom out, spike, shown, listed, reported, written, wrote, dumped, thrown, threw, begun, given, found, responsible, offender, culprit, consumer, user of, source of, heavy hitter',
  ],
  [
    {},
    '了, 是, 有, 在, 个, 次, 条, 上, 里, 中, 内, 下, 过, 被, 都, 这, 和, 及, 从, 为, 对, 把, 着, 得, 地, 也, 还, 又, 会, 能, 要, 我, 你, 吧, 啊, 呀, 么, 用, 占, 占用, 使用, 消耗, 吃, 耗, 发生, 出现, 触发, 开始, 执行, 调用, 发起, 发, 做, 打, 打印, 输出, 期间, 过程, 时, 整个, 全部, 所有, 处于, 达到, 到底, 分别, 各, 每, 级别, 级, 一, 份, 秒, 值, 内容, 现在, 多, 持续, 待, 渲染, 加载, 数据, 情况, 具体, 当前, 目前, 一般, 通常, 本身, 总体, 整体, 这份, 叫, 来自, 落, 位于, 显示出来, 出来, 起来, 哈, 嘛, 回, 遍, 到了, 放, 算, 记录, 相关, 左右, 实际, 真正, 这台, 这部, 画了, 画出, 抓, 录',
  ],
];
