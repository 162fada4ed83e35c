// Words the figures of many rows: a count, a sum, shares and spread.
import { COLUMN_OF, ENTITIES, type Measured } from '../measure/index.js';
import { Phrases } from './phrases.js';
import type { Reading } from './reading.js';
import type { Cells, Voice } from './voice.js';
import { NOUNS } from './words.js';
import { isSo } from './yes-or-no.js';

export class Tally {
  readonly #phrases: Phrases;
  readonly #shape: string;

  constructor(
    private readonly reading: Reading,
    private readonly measured: Measured,
    private readonly voice: Voice,
  ) {
    this.#phrases = new Phrases(measured, voice);
    this.#shape = ENTITIES[measured.request.entity].shape;
  }

  count(): string {
    const { voice } = this;
    const [summary, phrases] = [this.#phrases.summary, this.#phrases];
    const { count } = summary.row;
    const counter = NOUNS[this.measured.request.entity][2];
    const holds = this.reading.ask === 'whether' ? isSo(this.reading, this.measured) : undefined;
    const verdict =
      holds === undefined ? '' : holds ? voice.say('Yes: ', '有，') : voice.say('No: ', '没有，');
    const [is, number] = [count === 1 ? 'is' : 'are', summary.figure('count')];
    const hasShare = Number(summary.row.unfiltered_count) > 0 && this.#shape === 'event';
    const all = summary.figure('unfiltered_count');
    const share = summary.figure('share_pct');
    return voice.sentence(
      voice.say(
        `${verdict}there ${is} ${number} ${phrases.things(count !== 1)} ${phrases.scope}`,
        `${verdict}${phrases.scope}共有 ${number} ${counter}${phrases.things()}`,
      ),
      hasShare && voice.say(`which is ${share} of all ${all}`, `占全部 ${all} ${counter}的 ${share}`),
    );
  }

  took(): string {
    const { scope } = this.#phrases;
    const isOne = this.#phrases.summary.row.count === 1;
    const [things, total] = [this.#phrases.things(!isOne), this.#phrases.summary.figure('total')];
    const own = this.measured.request.entity === 'self_time' ? ['of own time', '自身'] : ['', ''];
    return this.voice.sentence(
      this.voice.say(
        `the ${things} ${scope} took ${total} ${own[0]} ${isOne ? '' : 'in all'}`,
        `${scope}${scope && '的'}${things}${own[1]}${isOne ? '' : '总'}耗时 ${total}`,
      ),
    );
  }

  shares(cells: Cells): string {
    const { voice } = this;
    const part = (column: string, en: string, zh: string): string =>
      cells.has(column)
        ? voice.say(`${cells.figure(column)} of ${en}`, `占${zh}的 ${cells.figure(column)}`)
        : '';
    const { filter = {} } = this.measured.request;
    const isOneCpu = filter.cpu !== undefined || this.measured.aggregate.by === 'cpu';
    const isDevice = !filter.thread && !this.#phrases.summary.has('asked_process');
    const ofAll =
      this.measured.request.entity === 'cpu'
        ? isDevice
          ? ['all CPU time used', '全部 CPU 时间']
          : ['its CPU time', '其 CPU 时间']
        : ['the time', '总时间'];
    if (isOneCpu && isDevice && !(filter.cpu !== undefined && this.measured.aggregate.by))
      return part('one_cpu_pct', "that CPU's time", '该 CPU 时间');
    if (
      cells.has('share_pct') &&
      (this.measured.request.entity !== 'cpu' || filter.core || this.measured.aggregate.by)
    )
      return voice.list(
        part('share_pct', ofAll[0] ?? '', ofAll[1] ?? ''),
        this.reading.ask === 'share' && part('one_cpu_pct', 'one CPU', '单个 CPU '),
      );
    return voice.list(
      !isDevice && part('one_cpu_pct', 'one CPU', '单个 CPU '),
      part('all_cpus_pct', 'all CPUs', '全部 CPU '),
    );
  }

  group(cells: Cells): string {
    const { fn } = this.measured.aggregate;
    const { voice } = this;
    const counted = voice.say(
      `${cells.figure('count')} ${this.#phrases.things(cells.row.count !== 1)}`,
      `${cells.figure('count')} ${NOUNS[this.measured.request.entity][2]}`,
    );
    if (this.#shape === 'stretch' && fn !== 'count')
      return voice.list(cells.figure('total'), this.shares(cells));
    if (this.measured.request.entity === 'power')
      return voice.say(
        `${cells.figure('average')} on average, ${cells.figure('total')} in all`,
        `平均 ${cells.figure('average')}，共 ${cells.figure('total')}`,
      );
    if (this.#shape === 'level') return cells.figure(COLUMN_OF[fn]);
    if (fn === 'count')
      return voice.list(
        counted,
        cells.has('total') && voice.say(`${cells.figure('total')} in all`, `共 ${cells.figure('total')}`),
      );
    return voice.list(cells.figure(COLUMN_OF[fn]), counted);
  }

  /** The figures beside the one that was asked for. */
  spread(): string {
    const { voice } = this;
    const summary = this.#phrases.summary;
    const { fn } = this.measured.aggregate;
    const isLevel = this.#shape === 'level';
    const part = (column: string, en: string, zh: string): string =>
      summary.has(column) && column !== COLUMN_OF[fn]
        ? voice.say(`${en} ${summary.figure(column)}`, `${zh} ${summary.figure(column)}`)
        : '';
    if (this.measured.request.entity === 'heap')
      return voice.sentence(
        part('count', 'instances:', '实例数'),
        part('total', 'shallow size', '浅大小'),
        part('retained', 'retained size', '保留大小'),
      );
    if (!summary.has('average') || this.#shape === 'stretch' || this.#shape === 'fact') return '';
    if (summary.row.count === 1 || this.measured.request.entity === 'launch')
      return fn === 'count' && summary.has('total') && !isLevel
        ? voice.sentence(part('total', 'it took', '耗时'))
        : '';
    return voice.sentence(
      voice.say(
        `${this.#phrases.things()}: ${summary.figure('count')} in all`,
        `${this.#phrases.things()}共 ${summary.figure('count')} ${NOUNS[this.measured.request.entity][2]}`,
      ),
      this.measured.request.entity !== 'frame' &&
        part('total', isLevel ? 'energy' : 'total', isLevel ? '能耗' : '合计'),
      part('average', 'average', '平均'),
      fn === 'avg' && part('sample_mean', 'mean of the samples', '采样点均值'),
      isLevel && part('minimum', 'lowest', '最低'),
      part('maximum', isLevel ? 'peak' : 'longest', isLevel ? '峰值' : '最长'),
    );
  }
}
