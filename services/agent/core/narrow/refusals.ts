// Says which part of a question the trace cannot answer.
import type { Measured, Measurement } from '../measure/index.js';
import { Cells, type Voice } from './voice.js';
import { LACKS, NOUNS } from './words.js';

const NAMED: Record<string, [string, string]> = {
  counter: ['counter', '计数器'],
  power: ['rail', '电源轨'],
  heap: ['class', '类'],
  object: ['class', '类'],
  binder: ['binder method', 'binder 方法'],
  lock: ['lock', '锁'],
};

export function refusalOf(result: Exclude<Measurement, Measured>, voice: Voice, isYesOrNo = false): string[] {
  const cannot = voice.say('This trace cannot answer that: ', '这份 trace 无法回答该问题：');
  if (result.outcome === 'not_recorded') {
    const [en, zh] = LACKS[result.lacks];
    const advice = result.sources
      ? [
          voice.sentence(
            voice.say(`record it with \`${result.sources}\``, `录制时请启用 \`${result.sources}\``),
          ),
        ]
      : [];
    return [voice.sentence(cannot + voice.say(`it has no ${en}`, `其中没有${zh}`)), ...advice];
  }
  if (result.among === 'process' && result.typed === 'app')
    return [
      voice.sentence(cannot + voice.say('it does not show which app it is about', '看不出它针对哪个应用')),
      voice.say('Name the process.', '请指明进程。'),
    ];
  const [typed, ...nearest] = Cells.all(result.nearest).map((cells) => cells.text('name'));
  const [en, zh] = NAMED[result.among] ?? NOUNS[result.among];
  // Whether a slice or a class is there is answered by its absence.
  const opening =
    isYesOrNo && (result.among === 'slice' || result.among === 'heap')
      ? voice.say('No: in this trace, ', '没有，这份 trace 中')
      : cannot;
  return [
    voice.sentence(opening + voice.say(`no ${en} is named ${typed}`, `没有名为 ${typed} 的${zh}`)),
    ...(nearest.length > 0
      ? [
          voice.sentence(
            voice.say(`the nearest are ${nearest.join(', ')}`, `最接近的是 ${nearest.join('、')}`),
          ),
        ]
      : []),
  ];
}
