// What the Skill found, counted over the traces of a batch.
import type { BatchEntry } from '../../../schemas/generated/batches.js';
import { distinct, groupBy } from '../../platform/collections.js';
import { groupName, type Results } from './answer.js';

export interface Recurring {
  traceCount: number;
  /** The name of the group that holds all of those traces, if there are several of each. */
  onlyIn?: string;
  example: BatchEntry['diagnostics'][number] & { ordinal: number };
}

/** The most common first. The example is from the typical trace, if that has the finding. */
export function recurringFindings({ perTrace, aggregate }: Results, typicalOrdinal?: number): Recurring[] {
  const { groups = [] } = aggregate;
  const found = perTrace
    .filter(({ status }) => status === 'completed')
    .flatMap(({ ordinal, diagnostics }) =>
      diagnostics
        .filter(({ severity }) => severity !== 'info')
        .map((diagnostic) => ({ ordinal, ...diagnostic })),
    );
  return [...groupBy(found, ({ id }) => id).values()]
    .map((cases) => {
      const ordinals = distinct(cases.map(({ ordinal }) => ordinal));
      const holder = groups.find((group) => ordinals.every((ordinal) => group.ordinals.includes(ordinal)));
      return {
        traceCount: ordinals.length,
        onlyIn: holder && groups.length > 1 && ordinals.length > 1 ? groupName(holder, groups) : undefined,
        example: cases.find(({ ordinal }) => ordinal === typicalOrdinal) ?? cases[0],
      };
    })
    .sort((a, b) => b.traceCount - a.traceCount);
}
