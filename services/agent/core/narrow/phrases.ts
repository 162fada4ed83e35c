// The noun phrases of an answer: what was measured, and where a row lies.
import { FIT } from '../../../platform/names.js';
import { ENTITIES, type Dimension, type Measured } from '../measure/index.js';
import { Cells, type Voice } from './voice.js';
import { FIELDS, NOUNS, OWN_FIELDS } from './words.js';

const plural = (noun: string): string =>
  noun.replace(/^run /, 'runs ').replace(/(?<!CPU)$/, /(ch|ss)$/.test(noun) ? 'es' : 's');

export class Phrases {
  readonly summary: Cells;

  constructor(
    private readonly measured: Measured,
    private readonly voice: Voice,
  ) {
    this.summary = new Cells(measured.summary);
  }

  #asked(
    column: string,
    phrase: (cell: string) => [string, string],
    as: 'text' | 'figure' | 'id' = 'text',
  ): string {
    const name = `asked_${column}`;
    return this.summary.has(name) ? this.voice.say(...phrase(this.summary[as](name))) : '';
  }

  /** Whose rows they are, and when: "on the main thread of X during the launch". */
  get scope(): string {
    const { voice, summary } = this;
    const { entity, filter = {}, window } = this.measured.request;
    const thread =
      filter.thread === 'main'
        ? voice.say('the main thread', '主线程')
        : this.#asked('thread', (name) => [`the thread ${name}`, `线程 ${name} `]);
    const process = this.#asked('process', (name) => [name, ` ${name} `]);
    const isEverywhere =
      ENTITIES[entity].fields.process &&
      !['counter', 'heap', 'object', 'launch'].includes(entity) &&
      filter.cpu === undefined;
    const whose = thread
      ? voice.say(`on ${thread}${process && ` of ${process}`}`, `${process && `${process}的`}${thread}`)
      : process
        ? voice.say(`in ${process}`, process)
        : isEverywhere
          ? voice.say('in the whole trace', '整份 trace ')
          : '';
    const [from, to] = [summary.time('asked_from_ms'), summary.time('asked_to_ms')];
    const when =
      window?.during === 'launch'
        ? voice.say('during the launch', '在启动期间')
        : this.#asked('during', (name) => [`during ${name}`, `在 ${name} 期间`]) ||
          (window && summary.row.asked_from_ms === summary.row.asked_to_ms
            ? voice.say(`at ${from}`, `在 ${from} 时`)
            : '') ||
          (window ? voice.say(`from ${from} to ${to}`, `在 ${from} 到 ${to} 之间`) : '');
    const where = [
      when && !thread && !process ? '' : whose,
      this.#asked('cpu', (cpu) => [`on CPU ${cpu}`, `在 CPU ${cpu} 上`], 'id'),
      filter.core && voice.say(`on the ${filter.core} cores`, `在${voice.term(filter.core)}上`),
      when,
      this.#asked('except', (name) => [`other than ${name}`, `（除 ${name} 外）`]),
    ];
    return where.filter(Boolean).join(voice.say(' ', ''));
  }

  /** What is measured: "janky frames over 32 ms". */
  things(isPlural = true): string {
    const { voice } = this;
    const {
      request: { entity, name, filter = {} },
      selection,
    } = this.measured;
    const isSwitch = filter.kind === 'switch';
    const [en, zh] = isSwitch ? ['context switch', '上下文切换'] : NOUNS[entity];
    const kind = filter.kind && !isSwitch ? voice.term(filter.kind) : '';
    const isPart = selection.name?.fit === FIT.inside || (selection.name?.names.length ?? 0) > 1;
    const named =
      entity === 'frame'
        ? this.#asked('name', (id) => [id, `编号 ${id} 的`], 'id')
        : this.#asked('name', (text) =>
            isPart
              ? [`matching ${text}`, `匹配 ${text} 的`]
              : [
                  { heap: `of ${text}`, object: `of ${text}`, log: `tagged ${text}` }[entity as string] ??
                    text,
                  ` ${text} `,
                ],
          );
    const limits = [
      this.#asked('over', (value) => [`over ${value}`, `超过 ${value} 的`], 'figure'),
      this.#asked('under', (value) => [`under ${value}`, `低于 ${value} 的`], 'figure'),
      this.#asked('peer', (peer) =>
        entity === 'lock' ? [`held by ${peer}`, `由 ${peer} 持有的`] : [`to ${peer}`, `发往 ${peer} 的`],
      ),
    ].filter(Boolean);
    const alias =
      entity === 'slice' && selection.name?.isAlias && name && /^[\w.# ]+$/.test(name) && !/\d/.test(name)
        ? name
        : '';
    if (voice.isChinese)
      return `${limits.join('')}${alias && ` ${alias} 所在的`}${named}${kind}${/^\w/.test(zh) ? ' ' : ''}${zh}`;
    const noun = isPlural ? plural(en) : en;
    return [
      entity === 'state' ? `${noun} ${kind}` : `${kind} ${noun}`,
      named,
      alias && `for ${alias}`,
      ...limits,
    ]
      .filter(Boolean)
      .join(' ')
      .trim();
  }

  /** What a sum or a level is of: "CPU time", "time runnable", a counter's name. */
  get quantity(): string {
    const { voice } = this;
    const { entity, filter = {} } = this.measured.request;
    const name = this.#asked('name', (text) => [text, ` ${text} `]);
    const kind = filter.kind && voice.term(filter.kind);
    const over = this.#asked(
      'over',
      (value) => [` in stretches over ${value}`, `（单次超过 ${value}）`],
      'figure',
    );
    if (entity === 'cpu') return voice.say('CPU time', ' CPU 时间') + over;
    if (entity === 'state') return voice.say(`time ${kind ?? ''}`, `${kind ?? ''}时间`) + over;
    if (entity === 'power') return voice.say(name ? `power of ${name}` : 'power', `${name}功耗`);
    if (entity === 'counter') return name;
    if (entity === 'heap') return voice.say(`memory in ${this.things()}`, `${this.things()}内存`);
    if (entity === 'self_time') return voice.say('time of its own', '自身耗时');
    return voice.say(`time in ${this.things()}`, `${this.things()}总耗时`);
  }

  field(field: Dimension): string {
    return this.voice.say(...(OWN_FIELDS[`${this.measured.request.entity}.${field}`] ?? FIELDS[field]));
  }

  /** A row's or a group's value for a field, if it has one. */
  valueOf(cells: Cells, field: Dimension): string {
    const { voice } = this;
    if (field === 'thread' && !cells.has(field) && cells.has('tid'))
      return cells.row.is_main ? voice.say('the main thread', '主线程') : ` tid ${cells.id('tid')} `;
    if (!cells.has(field)) return '';
    if (field === 'kind' && this.measured.request.entity === 'launch')
      return voice.term(`${String(cells.row.kind)}_start`);
    if (field === 'kind' || field === 'core') return voice.term(cells.row[field]);
    if (field === 'cpu')
      return `CPU ${cells.id('cpu')}${cells.has('core') ? ` (${voice.term(cells.row.core)})` : ''}`;
    if (field === 'name' && this.measured.request.entity === 'frame')
      return voice.say(`frame ${cells.id('name')}`, `帧 ${cells.id('name')} `);
    if (field !== 'thread') return ` ${cells.text(field)} `;
    const process =
      cells.has('process') &&
      cells.row.process !== cells.row.thread &&
      cells.row.process !== this.summary.row.asked_process
        ? cells.text('process')
        : '';
    const name = cells.text('thread');
    if (cells.row.is_main && cells.row.process !== cells.row.thread)
      return voice.say(
        `the main thread ${name}${process && ` of ${process}`}`,
        `${process && ` ${process} 的`}主线程 ${name} `,
      );
    return voice.say(
      `${cells.text('thread')}${process && ` of ${process}`}`,
      ` ${cells.text('thread')} ${process && `（进程 ${process}）`}`,
    );
  }

  /** All that a row says but its figure. */
  details(cells: Cells, ...said: (Dimension | 'at')[]): string {
    const { voice } = this;
    const { entity, filter = {} } = this.measured.request;
    const part = (field: Dimension, phrase: (value: string) => [string, string]): string => {
      const value = said.includes(field) ? '' : this.valueOf(cells, field);
      return value && voice.say(...phrase(value));
    };
    const detail = cells.has('detail') ? cells.text('detail') : '';
    return voice.list(
      !this.summary.has('asked_name') ||
        entity === 'log' ||
        (entity !== 'frame' && this.summary.row.asked_name !== cells.row.name)
        ? part('name', (name) => [name, name])
        : '',
      !filter.kind || entity === 'frame' ? part('kind', (kind) => [kind, kind]) : '',
      part('peer', (peer) =>
        entity === 'lock' ? [`held by ${peer}`, `持锁线程为${peer}`] : [`to ${peer}`, `服务端为${peer}`],
      ),
      entity === 'log' && detail,
      filter.thread ? '' : part('thread', (thread) => [`on ${thread}`, `位于${thread}`]),
      !cells.has('thread') &&
        !this.summary.has('asked_process') &&
        entity !== 'launch' &&
        part('process', (name) => [`in ${name}`, `位于${name}`]),
      entity !== 'log' && detail && voice.say(`in ${detail}`, `发生在 ${detail} 中`),
      filter.cpu === undefined && part('cpu', (cpu) => [`on ${cpu}`, `位于 ${cpu}`]),
      !said.includes('at') &&
        cells.has('at_ms') &&
        voice.say(`${cells.time('at_ms')} into the trace`, `在 trace 开始后 ${cells.time('at_ms')}`),
    );
  }
}
