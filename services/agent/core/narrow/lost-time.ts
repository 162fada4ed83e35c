// Where the time went: in one slice or frame, or in the scenes that lost most of it.
import type { Row } from '../../../analysis/skills/rows.js';
import type { Filter, Window } from '../measure/index.js';
import { measuredBy, type Desk } from './desk.js';
import { ownerOf, timeOf } from './follow-up.js';
import { Cells } from './voice.js';

const MAX = { scenes: 4, parts: 3 };

/** The slices with most time of their own in a row's time, on its thread or else on the main one. */
export async function partsOf(desk: Desk, row: Row): Promise<string[]> {
  const { voice } = desk;
  const window = timeOf(row);
  const aggregate = { fn: 'sum', by: 'name', limit: MAX.parts } as const;
  const parts =
    window &&
    (await measuredBy(desk, {
      entity: 'self_time',
      filter: { thread: 'main', ...ownerOf(row) },
      aggregate,
      window,
    }));
  const named = Cells.all(parts?.rows).map((cells) => `${cells.text('name')} (${cells.figure('total')})`);
  return named.length > 0
    ? [
        voice.sentence(
          voice.say('in it, the slices with most time of their own are ', '其中自身耗时最多的是 ') +
            voice.list(...named),
        ),
      ]
    : [];
}

/** Nothing if no scene lost any time. */
export async function scenesByTimeLost(desk: Desk, filter: Filter, window?: Window): Promise<string[]> {
  const { voice } = desk;
  const scenes = await measuredBy(desk, {
    entity: 'scene',
    filter,
    aggregate: { fn: 'max', limit: MAX.scenes },
    window,
  });
  const [worst, ...others] = Cells.all(scenes?.rows);
  if (!worst) return [];
  const describe = (scene: Cells): string => {
    const [name, at, lost] = [voice.term(scene.row.name), scene.time('at_ms'), scene.figure('value')];
    return voice.say(`the ${name} at ${at}, which cost ${lost}`, `位于 ${at} 的${name}，损失 ${lost}`);
  };
  const onMain = { ...ownerOf(worst.row), thread: 'main' };
  const slices = await measuredBy(desk, {
    entity: 'slice',
    filter: onMain,
    aggregate: { fn: 'max', limit: 1 },
    window: timeOf(worst.row),
  });
  const [longest] = Cells.all(slices?.rows);
  const app = worst.has('process') ? worst.text('process') : voice.say('the device', '设备');
  const lead = [
    voice.sentence(
      voice.say(
        `most time in ${app} was lost in ${describe(worst)}`,
        `${app} 损失时间最多的场景是${describe(worst)}`,
      ),
    ),
    ...(longest
      ? [
          voice.sentence(
            voice.say(
              `its longest work on the main thread is ${longest.text('name')}, at ${longest.figure('value')}`,
              `期间主线程上最长的工作是 ${longest.text('name')}，耗时 ${longest.figure('value')}`,
            ),
          ),
          ...(await partsOf(desk, longest.row)),
        ]
      : []),
  ];
  const rest = others.map((scene) => `- ${voice.sentence(voice.say('then ', '其次是') + describe(scene))}`);
  return [lead.join(voice.say(' ', '')), rest.join('\n')].filter(Boolean);
}
