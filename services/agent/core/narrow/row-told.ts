// Words one row by what was asked of it: its time, one of its fields or its figure.
import type { Telling } from './telling.js';
import type { Cells } from './voice.js';

/** The ids of the task that an event belongs to, if those were asked for. */
export function ownerTold({ voice, subject, reading, shape, entity }: Telling, first: Cells): string {
  const isAsked = reading.ask === 'id' && shape === 'event' && entity !== 'frame';
  const ids = ['pid', 'tid']
    .filter((column) => isAsked && first.has(column))
    .map((column) => `${column} ${first.id(column)}`);
  return ids.length > 0
    ? voice.sentence(voice.say(`${subject} is from `, `${subject}来自 `) + voice.list(...ids))
    : '';
}

export function rowTold(telling: Telling, first: Cells): string[] {
  const { voice, subject, reading, phrases, entity, shape, verdict } = telling;
  const { ask, field, isAboutItsEnd } = reading;
  const value = (cells: Cells): string => (cells.has('value') ? cells.figure('value') : '');
  if (entity === 'device')
    return [
      telling.is(
        value(first) ||
          (['hardware', 'app build', 'battery', 'screen'].includes(String(first.row.name))
            ? voice.term(first.row.detail)
            : first.row.name === 'Android version'
              ? `Android ${first.id('detail')}`
              : first.text('detail')),
      ),
    ];
  if (entity === 'object') {
    const sized = (cells: Cells): string =>
      voice.say(
        `one ${cells.text('name')} of ${value(cells)}`,
        `一个 ${cells.text('name')}，大小 ${value(cells)}`,
      );
    return [
      telling.is(sized(first)),
      telling.rows
        .slice(1)
        .map((cells) => `- ${voice.sentence(sized(cells))}`)
        .join('\n'),
      voice.say(
        'A size includes native memory, and not the objects that one refers to.',
        '大小包含 native 内存，不含所引用的对象。',
      ),
    ];
  }
  if (ask === 'when' && !first.has('at_ms'))
    return [
      voice.sentence(
        voice.say(`the trace does not record when ${subject} began`, `trace 没有记录${subject}的开始时间`),
      ),
    ];
  if (shape === 'fact' && ask !== 'when') {
    const name = phrases.valueOf(first, entity === 'thread' ? 'thread' : 'process');
    const column = entity === 'thread' ? 'tid' : 'pid';
    return [
      voice.sentence(
        verdict +
          voice.say(
            `the ${column} of ${name} is ${first.id(column)}`,
            `${name}的 ${column} 是 ${first.id(column)}`,
          ),
      ),
    ];
  }
  const rest = telling.rows
    .slice(1)
    .map((cells) => `- ${voice.sentence(value(cells), phrases.details(cells))}`)
    .join('\n');
  const lasts =
    value(first) &&
    (shape === 'level' ? value(first) : voice.say(`lasting ${value(first)}`, `耗时 ${value(first)}`));
  if (ask === 'when') {
    const at = first.time(isAboutItsEnd ? 'until_ms' : 'at_ms');
    const [verb, zhVerb] = isAboutItsEnd
      ? ['ends', '结束']
      : shape === 'level' || !lasts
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
      (entity !== 'slice' && entity !== 'self_time' && shape === 'event' && first.has(field)))
  )
    return [
      voice.sentence(
        verdict +
          voice.say(
            `the ${phrases.field(field)} of ${subject} is ${phrases.valueOf(first, field)}`,
            `${subject}的${phrases.field(field)}是${phrases.valueOf(first, field)}`,
          ),
      ),
      voice.sentence(lasts, phrases.details(first, field)),
      rest,
    ];
  if (shape === 'level' || !lasts)
    return [telling.is(lasts || phrases.details(first), lasts && phrases.details(first)), rest];
  return [
    voice.sentence(
      verdict + voice.say(`${subject} took ${value(first)}`, `${subject}耗时 ${value(first)}`),
      phrases.details(first),
    ),
    rest,
  ];
}
