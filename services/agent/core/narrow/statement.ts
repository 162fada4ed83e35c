// Words a measurement, so that its first sentence has the type that was asked for.
import { COLUMN_OF, ENTITIES, type Measured } from '../measure/index.js';
import { askedOf } from './asked.js';
import { Phrases } from './phrases.js';
import type { Reading } from './reading.js';
import { Tally } from './tally.js';
import { Cells, type Voice } from './voice.js';
import { isSo } from './yes-or-no.js';

export class Statement {
  readonly subject: string;
  readonly #tally: Tally;
  readonly #phrases: Phrases;
  readonly #summary: Cells;
  readonly #rows: Cells[];

  constructor(
    private readonly reading: Reading,
    private readonly measured: Measured,
    private readonly voice: Voice,
  ) {
    this.subject = askedOf(reading, measured, voice);
    this.#tally = new Tally(reading, measured, voice);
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

  #is(value: string, ...more: unknown[]): string {
    const { voice } = this;
    return voice.sentence(
      this.#verdict() + voice.say(`${this.subject} is ${value}`, `${this.subject}是 ${value}`),
      ...more,
    );
  }

  /** Yes or no, if that was asked. */
  #verdict(): string {
    const holds = this.reading.ask === 'whether' ? isSo(this.reading, this.measured) : undefined;
    if (holds === undefined) return '';
    return holds ? this.voice.say('Yes: ', '是的，') : this.voice.say('No: ', '不是，');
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
      this.#is(nameOf(first), id, voice.say('with ', '') + this.#tally.group(first)),
      this.#rows
        .slice(1)
        .map(
          (cells) =>
            `- ${voice.sentence(`${nameOf(cells)}${voice.say(': ', '：')}${this.#tally.group(cells)}`)}`,
        )
        .join('\n'),
    ];
  }

  /** The ids of the task that an event belongs to, if those were asked for. */
  #owner(first: Cells): string {
    const isAsked = this.reading.ask === 'id' && this.#shape === 'event' && this.#entity !== 'frame';
    const ids = ['pid', 'tid']
      .filter((column) => isAsked && first.has(column))
      .map((column) => `${column} ${first.id(column)}`);
    const { voice, subject } = this;
    return ids.length > 0
      ? voice.sentence(voice.say(`${subject} is from `, `${subject}来自 `) + voice.list(...ids))
      : '';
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
              : first.row.name === 'Android version'
                ? `Android ${first.id('detail')}`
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
      (field !== 'name' ||
        (this.#entity !== 'slice' &&
          this.#entity !== 'self_time' &&
          this.#shape === 'event' &&
          first.has(field)))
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

  /** Paragraphs. The first is the answer. */
  get text(): string[] {
    const { fn, by } = this.measured.aggregate;
    const [first] = this.#rows;
    const summary = this.#summary;
    const { ask, test } = this.reading;
    const isEmpty =
      summary.row.count === 0 && !(this.#shape === 'stretch' && fn === 'sum' && !by && ask !== 'whether');
    if (isEmpty) return [this.#tally.count()];
    if (this.measured.rows && !first)
      return [
        this.voice.sentence(
          this.voice.say(`the trace does not record ${this.subject}`, `trace 没有记录${this.subject}`),
        ),
        this.#tally.count(),
      ];
    if (first && by) return this.#groups(first).filter(Boolean);
    if (first && ask === 'whether' && !test && this.#shape === 'event')
      return [
        this.#tally.count(),
        ...new Statement({ ...this.reading, ask: undefined }, this.measured, this.voice).text,
      ];
    if (first) return [this.#owner(first), ...this.#row(first), this.#tally.spread()].filter(Boolean);
    if (fn === 'sum' && this.#shape === 'event' && !test)
      return [this.#tally.took(), this.#tally.spread()].filter(Boolean);
    const shares =
      this.#entity === 'heap' && summary.has('retained')
        ? this.voice.say(
            `and they retain ${summary.figure('retained')}`,
            `保留大小 ${summary.figure('retained')}`,
          )
        : this.#shape === 'stretch' && fn === 'sum' && this.#tally.shares(summary);
    return [
      fn === 'count' ? this.#tally.count() : this.#is(summary.figure(COLUMN_OF[fn]), shares),
      this.#tally.spread(),
    ].filter(Boolean);
  }
}
