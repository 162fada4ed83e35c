// The app and the stretch of time that a question means, where it gives them in plain words.
import { toRows } from '../../analysis/skills/rows.js';
import type { SkillCall } from './fieldwork.js';
import type { Inquiry } from './inquiry.js';
import type { TimeRange } from './question.js';

/** Only a capital tells the app Phone from "my phone". */
const CAPITALISED = /(?<![\w.#:`"“])[A-Z][A-Za-z\d]{2,}(?![\w#(]|[.:]+\w)/g;
const OPENS_A_QUESTION =
  /^(wh(y|at|ich|o|en|ere)|how|are|was|were|does|did|has|can|the|analy[sz]e|android)$/i;
/** Settings and Phone idle in most traces, and "my Settings screen" does not mean them. */
const ACTIVE_PACKAGES = `
  SELECT str_split(name, ':', 0) FROM th_processes
  WHERE upid IN (SELECT upid FROM th_milestones UNION SELECT upid FROM actual_frame_timeline_slice) AND name GLOB '*.*'
  UNION SELECT str_split(process, ':', 0) FROM th_anrs WHERE process GLOB '*.*'`;

export const DURING_THE_LAUNCH =
  /\bduring (the |my |app |its )*(launch|start-?up|(cold|warm|hot) start)|启动(期间|过程中|阶段)/i;

/** "Chrome" is com.android.chrome, if no other active package ends so. `keywords` name subjects, not apps. */
export async function appNamedIn(
  { workbench: { current }, signal }: Inquiry,
  query: string,
  keywords: string[],
): Promise<{ word: string; packageName: string } | undefined> {
  const words = (query.match(CAPITALISED) ?? []).filter(
    (word) => !OPENS_A_QUESTION.test(word) && !keywords.includes(word.toLowerCase()),
  );
  if (!current || words.length === 0) return undefined;
  const { rows } = (await current.runSql(ACTIVE_PACKAGES, signal)).data;
  const byEnding = new Map<string, string | null>();
  for (const name of rows.map(String)) {
    const ending = name.slice(name.lastIndexOf('.') + 1).toLowerCase();
    byEnding.set(ending, byEnding.has(ending) ? null : name);
  }
  for (const word of words) {
    const packageName = byEnding.get(word.toLowerCase());
    if (packageName) return { word, packageName };
  }
  return undefined;
}

/** The time of the launch that `startup_analysis` chose, if it ended. */
export function rangeOfLaunch({ analysed }: SkillCall): TimeRange | undefined {
  const launches = analysed.envelopes.find(({ meta }) => meta.stepId === 'get_startups');
  const { start_ts: start, end_ts: end } = (launches && toRows(launches.data)[0]) ?? {};
  return start != null && end != null ? { start: `${start as number}`, end: `${end as number}` } : undefined;
}
