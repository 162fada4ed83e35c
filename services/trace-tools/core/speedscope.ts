// speedscope's own format: https://www.speedscope.app/file-format-schema.json
import { sum } from '../../analysis/statistics.js';
import { groupBy } from '../../platform/collections.js';
import { CodedError } from '../../platform/errors.js';
import { VERSION } from '../../platform/package-info.js';
import type { Frame } from './call-tree.js';
import { amountOf, type Profile } from './profile.js';

interface SampledProfile {
  type: 'sampled';
  name: string;
  unit: 'none' | 'microseconds';
  startValue: number;
  endValue: number;
  /** Indexes of frames, outermost first. */
  samples: number[][];
  weights: number[];
}

export interface SpeedscopeFile {
  $schema: string;
  name: string;
  exporter: string;
  shared: { frames: { name: string; file?: string }[] };
  profiles: SampledProfile[];
}

/** A profile for each thread of a `threadProfile`, the busiest first. Equal stacks are merged, so there is no order in time. */
export function toSpeedscope(name: string, { stacks, unit, leftOut, tables }: Profile): SpeedscopeFile {
  if (stacks.length === 0)
    throw new CodedError('tool_failed', `There is nothing to export. ${tables.summary}`);
  const indexes = new Map<Frame, number>();
  const indexOf = (frame: Frame): number => {
    if (!indexes.has(frame)) indexes.set(frame, indexes.size);
    return indexes.get(frame) ?? 0;
  };
  const byThread = groupBy(stacks, ({ frames }) => String(frames[0]?.id));
  const profiles = [...byThread.values()].map((own): SampledProfile => {
    const [thread] = own[0].frames;
    const weights = own.map(({ samples }) => samples);
    return {
      type: 'sampled',
      name: [thread?.name, thread?.mapping].filter(Boolean).join(' of '),
      unit: unit === 'samples' ? 'none' : unit,
      startValue: 0,
      endValue: sum(weights),
      samples: own.map(({ frames }) => frames.slice(1).map(indexOf)),
      weights,
    };
  });
  return {
    $schema: 'https://www.speedscope.app/file-format-schema.json',
    name: leftOut > 0 ? `${name}, without ${amountOf(leftOut, unit)} in the rarest stacks` : name,
    exporter: `tracehound@${VERSION}`,
    shared: {
      frames: [...indexes.keys()].map((frame) => ({ name: frame.name, file: frame.mapping ?? undefined })),
    },
    profiles: profiles.sort((a, b) => b.endValue - a.endValue),
  };
}
