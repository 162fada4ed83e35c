// Words a measurement, so that its first sentence has the type that was asked for.
import { COLUMN_OF, type Measured } from '../measure/index.js';
import { groupsTold } from './groups-told.js';
import type { Reading } from './reading.js';
import { ownerTold, rowTold } from './row-told.js';
import { Telling } from './telling.js';
import type { Voice } from './voice.js';

/** Paragraphs. The first is the answer. */
export function statementOf(reading: Reading, measured: Measured, voice: Voice): string[] {
  const telling = new Telling(reading, measured, voice);
  const {
    subject,
    entity,
    shape,
    tally,
    phrases: { summary },
  } = telling;
  const { fn, by } = measured.aggregate;
  const [first] = telling.rows;
  const { ask, test } = reading;
  const isEmpty =
    summary.row.count === 0 && !(shape === 'stretch' && fn === 'sum' && !by && ask !== 'whether');
  if (isEmpty) return [tally.count()];
  if (measured.rows && !first)
    return [
      voice.sentence(voice.say(`the trace does not record ${subject}`, `trace 没有记录${subject}`)),
      tally.count(),
    ];
  if (first && by) return groupsTold(telling, first).filter(Boolean);
  if (first && ask === 'whether' && !test && shape === 'event')
    return [tally.count(), ...statementOf({ ...reading, ask: undefined }, measured, voice)];
  if (first) return [ownerTold(telling, first), ...rowTold(telling, first), tally.spread()].filter(Boolean);
  if (fn === 'sum' && shape === 'event' && !test) return [tally.took(), tally.spread()].filter(Boolean);
  const shares =
    entity === 'heap' && summary.has('retained')
      ? voice.say(`and they retain ${summary.figure('retained')}`, `保留大小 ${summary.figure('retained')}`)
      : shape === 'stretch' && fn === 'sum' && tally.shares(summary);
  return [
    fn === 'count' ? tally.count() : telling.is(summary.figure(COLUMN_OF[fn]), shares),
    tally.spread(),
  ].filter(Boolean);
}
