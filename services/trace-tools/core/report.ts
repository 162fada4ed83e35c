// What a trace's report needs beside its overview, for the command and the server alike.
import type { FlameOptions } from '../../../schemas/generated/trace-tools/flame-graphs.js';
import type { Content } from '../../analysis/html/html.js';
import type { Analysed } from '../../analysis/skills/present.js';
import type { Row } from '../../analysis/skills/rows.js';
import { profileSection } from './flame-figure.js';
import type { Overview } from './overview/overview.js';
import { PROFILE_SKILLS, threadProfile } from './profile.js';
import type { RunSkill } from './runs.js';

/** One Skill's run, in place of an overview. */
export const alone = (run: Analysed): Overview => ({
  runs: [run],
  reports: [run],
  asides: [],
  failures: [],
  success: run.success,
});

export const flameOptionsOf = (params: Row): FlameOptions =>
  ({
    packageName: params.package,
    threadName: params.thread_name,
    startTs: params.start_ts,
    endTs: params.end_ts,
    sampleSource: params.sample_source,
  }) as FlameOptions;

/** A flame graph for each report that is about a profile. */
export async function flamesOf(
  reports: Analysed[],
  run: RunSkill,
  params: Row,
): Promise<Map<string, Content>> {
  const flames = new Map<string, Content>();
  for (const { skillId } of reports.filter(({ success }) => success)) {
    if (!Object.values(PROFILE_SKILLS).includes(skillId)) continue;
    const options = flameOptionsOf(params);
    if (skillId === PROFILE_SKILLS.microseconds) options.sampleSource = 'method_trace';
    const profile = await threadProfile(run, options);
    if (profile.tables.skillId === skillId) flames.set(skillId, profileSection(profile));
  }
  return flames;
}
