// Words a measurement, so that its first sentence has the type that was asked for.
import { COLUMN_OF, ENTITIES, type Measured } from '../measure/index.js';
import { Phrases } from './phrases.js';
import type { Reading } from './reading.js';
import { Cells, type Voice } from './voice.js';
import { NOUNS, ORDINALS } from './words.js';

export class Statement {
  readonly #phrases: Phrases;
  readonly #summary: Cells;
  readonly #rows: Cells[];

  constructor(
    private readonly reading: Reading,
    private readonly measured: Measured,
    private readonly voice: Voice,
  ) {
    this.#phrases = new Phrases(measured, voice);
    this.#summary = this.#phrases.summary;
    this.#rows = Cells.all(measured.rows).slice(reading.rank - 1, reading.rank - 1 + reading.listed);
  }

  get #entity() {
    return this.measured.request.entity;
  }

  get #shape() {
    return ENTITIES[this.#entity].shape;
  }

  /** The thing that is asked for: "the longest frame in X". */
  get subject(): string {
    const { voice } = this;
    const phrases = this.#phrases;
    const { fn, by, percentile = 50, ascending } = this.measured.aggregate;
    const { scope, quantity } = phrases;
    const [nth, zhNth] = ORDINALS[this.reading.rank - 1] ?? ['', ''];
    const of = (en: string, zh: string): string =>
      voice.say(`the ${en} ${scope}`, `${scope}${scope && '的'}${zh}`);
    if (this.#entity === 'device')
      return voice.say(
        `the ${this.measured.selection.name?.names[0]}`,
        voice.term(this.measured.selection.name?.names[0]),
      );
    const isLevel = this.#shape === 'level';
    const [one, many] = [phrases.things(false), phrases.things()];
    if (!by && this.reading.ask === 'whether' && !this.reading.test && this.#shape === 'event')
      return voice.say(`whether there are ${many} ${scope}`, `${scope}是否有${many}`);
    if (by) {
      const what =
        fn === 'count'
          ? many
          : isLevel || fn === 'sum'
            ? quantity
            : voice.say(`time for each ${one}`, `${one}平均耗时`);
      const [most, zhMost] = ascending ? ['least', '最少'] : isLevel ? ['highest', '最高'] : ['most', '最多'];
      return of(
        `${phrases.field(by)} with the ${nth}${most} ${what}`,
        `${what}${zhNth ? zhNth + zhMost.slice(1) : zhMost}的${phrases.field(by)}`,
      );
    }
    if (fn === 'count') return of(`number of ${many}`, `${many}数量`);
    if (fn === 'sum')
      return this.#entity === 'power'
        ? of(quantity.replace('power', 'energy'), quantity.replace(/功耗$/, '能耗'))
        : of(quantity, quantity);
    const each = isLevel ? quantity : voice.say(`duration of ${many}`, `${many}耗时`);
    if (fn === 'change') return of(`change in ${each}`, `${each}变化量`);
    if (fn === 'avg') return of(`average ${each}`, `${each}平均值`);
    if (fn === 'percentile')
      return percentile === 50
        ? of(`median ${each}`, `${each}中位数`)
        : of(`p${percentile} ${each}`, `${each} p${percentile} `);
    if (isLevel)
      return of(
        `${{ max: 'peak', min: 'lowest', first: 'first', last: 'last' }[fn]} ${quantity}`,
        `${quantity}${{ max: '峰值', min: '最低值', first: '初始值', last: '最终值' }[fn]}`,
      );
    if (this.#summary.row.count === 1) return of(one, one);
    const [en, zh] = {
      max: ['longest', '最长'],
      min: ['shortest', '最短'],
      first: ['first', '最早'],
      last: ['last', '最晚'],
    }[fn];
    return of(`${nth}${en} ${one}`, `${zhNth ? zhNth + zh?.slice(1) : zh}的${one}`);
  }

  #is(value: string, ...more: unknown[]): string {
    const { voice } = this;
    return voice.sentence(
      this.#verdict() + voice.say(`${this.subject} is ${value}`, `${this.subject}是 ${value}`),
      ...more,
    );
  }

  /** Yes or no, if that was asked. */
  #verdict(): string {
    const { ask, test } = this.reading;
    if (ask !== 'whether') return '';
    const [{ row } = this.#summary] = this.#rows;
    const { fn, by } = this.measured.aggregate;
    const value = Number(row.value ?? row[COLUMN_OF[fn]]);
    const isSo = test?.is
      ? String(by ? row[by] : (row.kind ?? row.detail ?? row.value)) === test.is
      : test
        ? value > (test.over ?? -Infinity) && value < (test.under ?? Infinity)
        : Number(this.#summary.row.count) > 0;
    if (!test && (by ?? this.#entity === 'device')) return '';
    return isSo ? this.voice.say('Yes: ', '是的，') : this.voice.say('No: ', '不是，');
  }

  #count(): string {
    const { voice } = this;
    const [summary, phrases] = [this.#summary, this.#phrases];
    const { count } = summary.row;
    const counter = NOUNS[this.#entity][2];
    const isYesOrNo = this.reading.ask === 'whether';
    const [is, number] = [count === 1 ? 'is' : 'are', summary.figure('count')];
    const hasShare = Number(summary.row.unfiltered_count) > 0 && this.#shape === 'event';
    const all = summary.figure('unfiltered_count');
    const share = summary.figure('share_pct');
    return voice.sentence(
      voice.say(
        `${isYesOrNo ? (count ? 'Yes: ' : 'No: ') : ''}there ${is} ${number} ${phrases.things(count !== 1)} ${phrases.scope}`,
        `${isYesOrNo ? (count ? '有，' : '没有，') : ''}${phrases.scope}共有 ${number} ${counter}${phrases.things()}`,
      ),
      hasShare && voice.say(`which is ${share} of all ${all}`, `占全部 ${all} ${counter}的 ${share}`),
    );
  }

  #took(): string {
    const { scope } = this.#phrases;
    const isOne = this.#summary.row.count === 1;
    const [things, total] = [this.#phrases.things(!isOne), this.#summary.figure('total')];
    const own = this.#entity === 'self_time' ? ['of own time', '自身'] : ['', ''];
    return this.voice.sentence(
      this.voice.say(
        `the ${things} ${scope} took ${total} ${own[0]} ${isOne ? '' : 'in all'}`,
        `${scope}${scope && '的'}${things}${own[1]}${isOne ? '' : '总'}耗时 ${total}`,
      ),
    );
  }

  #shares(cells: Cells): string {
    const { voice } = this;
    const part = (column: string, en: string, zh: string): string =>
      cells.has(column)
        ? voice.say(`${cells.figure(column)} of ${en}`, `占${zh}的 ${cells.figure(column)}`)
        : '';
    const { filter = {} } = this.measured.request;
    const isOneCpu = filter.cpu !== undefined || this.measured.aggregate.by === 'cpu';
    const isDevice = !filter.thread && !this.#summary.has('asked_process');
    const ofAll =
      this.#entity === 'cpu'
        ? isDevice
          ? ['all CPU time used', '全部 CPU 时间']
          : ['its CPU time', '其 CPU 时间']
        : ['the time', '总时间'];
    if (isOneCpu && isDevice && !(filter.cpu !== undefined && this.measured.aggregate.by))
      return part('one_cpu_pct', "that CPU's time", '该 CPU 时间');
    if (cells.has('share_pct') && (this.#entity !== 'cpu' || filter.core || this.measured.aggregate.by))
      return voice.list(
        part('share_pct', ofAll[0] ?? '', ofAll[1] ?? ''),
        this.reading.ask === 'share' && part('one_cpu_pct', 'one CPU', '单个 CPU '),
      );
    return voice.list(
      !isDevice && part('one_cpu_pct', 'one CPU', '单个 CPU '),
      part('all_cpus_pct', 'all CPUs', '全部 CPU '),
    );
  }

  #group(cells: Cells): string {
    const { fn } = this.measured.aggregate;
    const { voice } = this;
    const counted = voice.say(
      `${cells.figure('count')} ${this.#phrases.things(cells.row.count !== 1)}`,
      `${cells.figure('count')} ${NOUNS[this.#entity][2]}`,
    );
    if (this.#shape === 'stretch') return voice.list(cells.figure('total'), this.#shares(cells));
    if (this.#entity === 'power')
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

  #groups(first: Cells): string[] {
    const { voice } = this;
    const { by = 'name' } = this.measured.aggregate;
    const { ask, field } = this.reading;
    const nameOf = (cells: Cells): string =>
      this.#phrases.valueOf(cells, by) || voice.say('one with no name', '未命名');
    const groups = first.figure('group_count');
    const id =
      ask === 'id' &&
      voice.list(...['tid', 'pid'].map((column) => first.has(column) && `${column} ${first.id(column)}`));
    return [
      ask === 'count' && field === by && this.reading.listed > 1
        ? voice.sentence(
            voice.say(
              `counted by ${this.#phrases.field(by)}, there are ${groups} with ${this.#phrases.things()} ${this.#phrases.scope}`,
              `涉及的${this.#phrases.field(by)}共 ${groups} 个`,
            ),
          )
        : '',
      this.#is(nameOf(first), id, voice.say('with ', '') + this.#group(first)),
      this.#rows
        .slice(1)
        .map(
          (cells) => `- ${voice.sentence(`${nameOf(cells)}${voice.say(': ', '：')}${this.#group(cells)}`)}`,
        )
        .join('\n'),
    ];
  }

  #row(first: Cells): string[] {
    const { voice, subject } = this;
    const phrases = this.#phrases;
    const { ask, field, isAboutItsEnd } = this.reading;
    const value = (cells: Cells): string => (cells.has('value') ? cells.figure('value') : '');
    if (this.#entity === 'device')
      return [
        this.#is(
          value(first) ||
            (['hardware', 'app build', 'battery', 'screen'].includes(String(first.row.name))
              ? voice.term(first.row.detail)
              : first.text('detail')),
        ),
      ];
    if (ask === 'when' && !first.has('at_ms'))
      return [
        voice.sentence(
          voice.say(`the trace does not record when ${subject} began`, `trace 没有记录${subject}的开始时间`),
        ),
      ];
    if (this.#shape === 'fact' && ask !== 'when') {
      const name = phrases.valueOf(first, this.#entity === 'thread' ? 'thread' : 'process');
      const column = this.#entity === 'thread' ? 'tid' : 'pid';
      return [
        voice.sentence(
          this.#verdict() +
            voice.say(
              `the ${column} of ${name} is ${first.id(column)}`,
              `${name}的 ${column} 是 ${first.id(column)}`,
            ),
        ),
      ];
    }
    const rest = this.#rows
      .slice(1)
      .map((cells) => `- ${voice.sentence(value(cells), phrases.details(cells))}`)
      .join('\n');
    const lasts =
      value(first) &&
      (this.#shape === 'level' ? value(first) : voice.say(`lasting ${value(first)}`, `耗时 ${value(first)}`));
    if (ask === 'when') {
      const at = first.time(isAboutItsEnd ? 'until_ms' : 'at_ms');
      const [verb, zhVerb] = isAboutItsEnd
        ? ['ends', '结束']
        : this.#shape === 'level' || !lasts
          ? ['is', '出现']
          : ['begins', '开始'];
      return [
        voice.sentence(
          voice.say(`${subject} ${verb} ${at} into the trace`, `${subject}${zhVerb}于 trace 开始后 ${at}`),
          lasts,
          phrases.details(first, 'at'),
        ),
        rest,
      ];
    }
    if (field && field !== 'name' && !phrases.valueOf(first, field))
      return [
        voice.sentence(
          voice.say(
            `the trace does not record the ${phrases.field(field)} of ${subject}`,
            `trace 没有记录${subject}的${phrases.field(field)}`,
          ),
        ),
        voice.sentence(lasts, phrases.details(first)),
      ];
    if (
      field &&
      (field !== 'name' || (this.#entity !== 'slice' && this.#shape === 'event' && first.has(field)))
    )
      return [
        voice.sentence(
          this.#verdict() +
            voice.say(
              `the ${phrases.field(field)} of ${subject} is ${phrases.valueOf(first, field)}`,
              `${subject}的${phrases.field(field)}是${phrases.valueOf(first, field)}`,
            ),
        ),
        voice.sentence(lasts, phrases.details(first, field)),
        rest,
      ];
    if (this.#shape === 'level' || !lasts)
      return [this.#is(lasts || phrases.details(first), lasts && phrases.details(first)), rest];
    return [
      voice.sentence(
        this.#verdict() + voice.say(`${subject} took ${value(first)}`, `${subject}耗时 ${value(first)}`),
        phrases.details(first),
      ),
      rest,
    ];
  }

  /** The figures beside the one that was asked for. */
  #spread(): string {
    const { voice } = this;
    const summary = this.#summary;
    const { fn } = this.measured.aggregate;
    const isLevel = this.#shape === 'level';
    const part = (column: string, en: string, zh: string): string =>
      summary.has(column) && column !== COLUMN_OF[fn]
        ? voice.say(`${en} ${summary.figure(column)}`, `${zh} ${summary.figure(column)}`)
        : '';
    if (this.#entity === 'heap')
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
        `${this.#phrases.things()}共 ${summary.figure('count')} ${NOUNS[this.#entity][2]}`,
      ),
      this.#entity !== 'frame' && part('total', isLevel ? 'energy' : 'total', isLevel ? '能耗' : '合计'),
      part('average', 'average', '平均'),
      fn === 'avg' && part('sample_mean', 'mean of the samples', '采样点均值'),
      isLevel && part('minimum', 'lowest', '最低'),
      part('maximum', isLevel ? 'peak' : 'longest', isLevel ? '峰值' : '最长'),
    );
  }

  /** Paragraphs. The first is the answer. */
  get text(): string[] {
    const { fn, by } = this.measured.aggregate;
    const [first] = this.#rows;
    const summary = this.#summary;
    const { ask, test } = this.reading;
    const isEmpty =
      summary.row.count === 0 && !(this.#shape === 'stretch' && fn === 'sum' && !by && ask !== 'whether');
    if (isEmpty) return [this.#count()];
    if (this.measured.rows && !first)
      return [
        this.voice.sentence(
          this.voice.say(`the trace does not record ${this.subject}`, `trace 没有记录${this.subject}`),
        ),
        this.#count(),
      ];
    if (first && by) return this.#groups(first).filter(Boolean);
    if (first && ask === 'whether' && !test && this.#shape === 'event')
      return [
        this.#count(),
        ...new Statement({ ...this.reading, ask: undefined }, this.measured, this.voice).text,
      ];
    if (first) return [...this.#row(first), this.#spread()].filter(Boolean);
    if (fn === 'sum' && this.#shape === 'event' && !test)
      return [this.#took(), this.#spread()].filter(Boolean);
    const shares = this.#shape === 'stretch' && fn === 'sum' && this.#shares(summary);
    return [
      fn === 'count' ? this.#count() : this.#is(summary.figure(COLUMN_OF[fn]), shares),
      this.#spread(),
    ].filter(Boolean);
  }
}
