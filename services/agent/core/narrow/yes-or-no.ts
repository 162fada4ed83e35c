// Whether a measurement bears out a yes-or-no question.
import { COLUMN_OF, ENTITIES, type Measured } from '../measure/index.js';
import type { Reading } from './reading.js';
import { Cells } from './voice.js';

/** Nothing if the measurement does not settle it. */
export function isSo({ test, field, rank }: Reading, measured: Measured): boolean | undefined {
  const { entity, filter = {} } = measured.request;
  const { fn, by } = measured.aggregate;
  const summary = new Cells(measured.summary).row;
  const row = Cells.all(measured.rows)[rank - 1]?.row ?? summary;
  // That a counter has samples, or that some group is first, says nothing of what was asked.
  if (!test)
    return by || entity === 'device' || ENTITIES[entity].shape === 'level'
      ? undefined
      : Number(summary.count) > 0;

  if (test.is === 'main') return Boolean(row.is_main);
  if (test.is && (field === 'thread' || field === 'process' || field === 'peer'))
    return String(row[field]).toLowerCase().includes(test.is.toLowerCase());
  if (test.is) return String(by ? row[by] : (row.kind ?? row.detail ?? row.value)) === test.is;

  const isOfCpus = entity === 'cpu' && !filter.core;
  const isOfAll = !filter.thread && !measured.selection.process && filter.cpu === undefined;
  const share = summary[isOfCpus ? (isOfAll ? 'all_cpus_pct' : 'one_cpu_pct') : 'share_pct'];
  const value = test.of === '%' ? share : test.of ? summary.count : (row.value ?? row[COLUMN_OF[fn]]);
  if (value == null) return undefined;
  return Number(value) > (test.over ?? -Infinity) && Number(value) < (test.under ?? Infinity);
}
