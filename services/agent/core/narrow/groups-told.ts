// Words a ranking: its first group, and then the others as a list.
import type { Telling } from './telling.js';
import type { Cells } from './voice.js';

export function groupsTold(telling: Telling, first: Cells): string[] {
  const { voice, reading, measured, phrases, tally } = telling;
  const { by = 'name' } = measured.aggregate;
  const { ask, field } = reading;
  const nameOf = (cells: Cells): string =>
    phrases.valueOf(cells, by) || voice.say('one with no name', '未命名');
  const groups = first.figure('group_count');
  const id =
    ask === 'id' &&
    voice.list(...['tid', 'pid'].map((column) => first.has(column) && `${column} ${first.id(column)}`));
  return [
    ask === 'count' && field === by && reading.listed > 1
      ? voice.sentence(
          voice.say(
            `counted by ${phrases.field(by)}, there are ${groups} with ${phrases.things()} ${phrases.scope}`,
            `涉及的${phrases.field(by)}共 ${groups} 个`,
          ),
        )
      : '',
    telling.is(nameOf(first), id, voice.say('with ', '') + tally.group(first)),
    telling.rows
      .slice(1)
      .map((cells) => `- ${voice.sentence(`${nameOf(cells)}${voice.say(': ', '：')}${tally.group(cells)}`)}`)
      .join('\n'),
  ];
}
