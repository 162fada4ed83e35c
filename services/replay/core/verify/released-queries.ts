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
  // `get_startups` and `runtime_work` of startup_analysis, `launch` of startup_detail and `launches` of startup_slow_reasons.
  '69873c2be5d29a39eb4fb1318dc708c61cedccf3f322dac12cc2e7a4aeaa65e0',
  '1c5de581b79b1c314ccd284d0661951b0c916d597b3aa8642113867b954c2f94',
  'ba277a92574eb6316341f61e6e6e23dfb2b96f7e0a03d62b4c5d5be1d81cf053',
  '0476409e347c80aa84f22e00e7f4a6faec9ddb69519586cec7023cefaf9092d1',
  'f9c50ba303f2bb844bdc940116c1d5dfbbb734eb4a350bdbccf34f90ca05238d',
  '11eeb3fe14e6bb3adb70c2d9dc4e05bc759db705af99d98d07a7fcd429acf5c8',
  '32df248d8bff64ae436ce6f363e0073f4be23f2006f8db0003f00de75b44652d',
  '4cc64aad20cd95a5f8447fb0466e39029c375e38df8b4568b9023f6a3d27f45c',
]);

const digitsOf = (value: unknown): string =>
  /^\d+$/.exec(JSON.stringify(value ?? null).replaceAll('"', ''))?.[0] ?? 'NULL';

/** The query as it is written when no range is given. It takes out only the bounds that the call names. */
function withoutRange(sql: string, { start_ts, end_ts }: Row): string {
  const [start, end] = [start_ts, end_ts].map(digitsOf);
  return sql
    .replace(new RegExp(`coalesce\\( ?${start},  ?${end}\\)`), 'coalesce(NULL, NULL)')
    .replace(new RegExp(`max\\(trace_start\\(\\),  ?${start}\\)`), 'max(trace_start(), trace_start())')
    .replace(new RegExp(`min\\(trace_end\\(\\),  ?${end}\\)`), 'min(trace_end(), trace_end())');
}

/** The same for the filters that choose a launch. */
function withoutLaunch(sql: string, { startup_id, startup_type, ts, start_ts, end_ts }: Row): string {
  const [id, at, start, end] = [startup_id, ts, start_ts, end_ts].map(digitsOf);
  const type = /^(cold|warm|hot)$/.exec(textOf(startup_type) ?? '')?.[0] ?? '';
  return sql
    .replace(new RegExp(`AND launch_id =  ?${id}\\n`), 'AND launch_id = launch_id\n')
    .replace(`('${type}' = '' OR startup_type = '${type}')`, "('' = '' OR startup_type = '')")
    .replace(new RegExp(`AND ts >=  ?${start} AND`), 'AND ts >= ts AND')
    .replace(new RegExp(`AND ts <=  ?${end}\\n`), 'AND ts <= ts\n')
    .replace(new RegExp(`launch\\.ts -  ?${at},  ?${at} - `), 'launch.ts - NULL, NULL - ');
}

/** The app stands in quotes of its own, or as a word in a message. With a bare quote it would be SQL. */
function aroundApp(sql: string, app?: string): string[] {
  if (!app) return [sql];
  const text = app.replaceAll("'", "''");
  return sql.split(`'${text}'`).map((piece) => piece.replaceAll(` ${text} `, ' APP '));
}

export function isReleasedQuery(
  { meta: { stepId, sql = '' } }: DataEnvelope,
  { skillId, params }: Row,
): boolean {
  const given = rowOf(params);
  const plain = withoutLaunch(withoutRange(sql, given), given);
  return RELEASED.has(fingerprint([skillId, stepId, aroundApp(plain, textOf(given.package))]));
}
