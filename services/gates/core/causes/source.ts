import { FULL_DISPLAY, INITIAL_DISPLAY } from '../metrics/keys.js';

/** The Skill and column that hold a metric's critical path. `share` is the part of all frames that the column covers. */
export interface ProfileSource {
  skillId: string;
  column: string;
  share: number;
}

const LAUNCH_COLUMNS = new Map([
  [INITIAL_DISPLAY, 'ttid_ms'],
  [FULL_DISPLAY, 'ttfd_ms'],
  ['startup.total_ms', 'dur_ms'],
]);

export function profileFor(key: string): ProfileSource | undefined {
  const column = LAUNCH_COLUMNS.get(key);
  if (column) return { skillId: 'launch_profile', column, share: 1 };
  if (/^pacing\.(?!frame_count|target_fps)/.test(key)) {
    // The rate goes with the middling frames, and the long ones are among the slowest tenth.
    const percent = key === 'pacing.avg_fps' ? 50 : Number(/_p(\d\d)_/.exec(key)?.[1] ?? 90);
    return { skillId: 'frame_profile', column: `paced_p${percent}_ms`, share: 1 - percent / 100 };
  }
  if (!/^(scrolling\.|gfxFrame)/.test(key) || /frame(_sample)?_count|TotalCount/.test(key)) return undefined;
  const percent = Number(/(?:[._]p|Time)(50|90|95|99)/.exec(key)?.[1] ?? 95);
  return { skillId: 'frame_profile', column: `p${percent}_ms`, share: 1 - percent / 100 };
}
