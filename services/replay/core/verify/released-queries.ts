// Queries that an earlier release's Skills wrote, and today's do not. A sender cannot have fitted one to their figures.
import type { DataEnvelope } from '../../../../schemas/generated/skills.js';
import type { Row } from '../../../analysis/skills/rows.js';
import { fingerprint } from '../../../platform/hash.js';
import { rowOf, textOf } from '../logs/entries.js';

/** The step `stacks` of launch_profile and of frame_profile in 0.1.0, each with an app named and without. */
const RELEASED = new Set([
  'c08c44764d56afb3f79cc82ead2e9aba929da74734621985640bbeb6a6080431',
  'f63ea3ab4616a9fceb4d0d6684a475eed9fee223f514ca453ef2e7b76adb4344',
  '51133ad5fd687d0825df76d5acb7b76bc09d00ec82894963f9e6d68e19a35579',
  '189df3c3eaff5aac5457b7d40b78790c66b69a48003e9439311a262a7fd1cd0f',
  // The step `io_summary` of block_io_analysis, with no app named and with one.
  'e7f4156b07dcb56da5f2628a59dbdf6c2ba38d0f05811e97a5fe7790aeb98851',
  '10ac0ceb3d626b164651abd43f1251c87f7be9183485dbdb962073a20908b382',
]);

/** The query as it is written when no range is given. It takes out only the bounds that the call names. */
function withoutRange(sql: string, { start_ts, end_ts }: Row): string {
  const [start, end] = [start_ts, end_ts].map(
    (bound) => /^\d+$/.exec(JSON.stringify(bound ?? null).replaceAll('"', ''))?.[0] ?? 'NULL',
  );
  return sql
    .replace(new RegExp(`coalesce\\( ?${start},  ?${end}\\)`), 'coalesce(NULL, NULL)')
    .replace(new RegExp(`max\\(trace_start\\(\\),  ?${start}\\)`), 'max(trace_start(), trace_start())')
    .replace(new RegExp(`min\\(trace_end\\(\\),  ?${end}\\)`), 'min(trace_end(), trace_end())')
    .replace(new RegExp(`ts >=  ?${start} AND`, 'g'), 'ts >= ts AND')
    .replace(new RegExp(`ts <=  ?${end}\\b`, 'g'), 'ts <= ts');
}

/** The app stands in quotes of its own, or as a word in a message. With a bare quote it would be SQL. */
function aroundApp(sql: string, app?: string): string[] {
  if (!app) return [sql];
  const text = app.replaceAll("'", "''");
  return sql
    .split(`'${text}'`)
    .map((piece) => piece.replaceAll(` ${text} `, ' APP ').replaceAll(` ${text}. `, ' APP. '));
}

export function isReleasedQuery(
  { meta: { stepId, sql = '' } }: DataEnvelope,
  { skillId, params }: Row,
): boolean {
  const given = rowOf(params);
  return RELEASED.has(
    fingerprint([skillId, stepId, aroundApp(withoutRange(sql, given), textOf(given.package))]),
  );
}
