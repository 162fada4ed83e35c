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
  // scrolling_analysis: performance_summary, frame_metrics, jank_reasons, janky_frames, scroll_sessions, frame_times, apps.
  'd928986488d6d20f71b848ef5f62e991e132b4261db76fd5f140676e5458e69c',
  '948d779a71039d89cdaf811fa395b987dde04e1bd4e9319c84ca8771b8b02083',
  'c0f5918edb73edd03ed7167a15a89de23d83d80c4202008bdb7439952fd2690b',
  'be2b33c7ed7ce4d097278c9d130c393fcd22c6f12171eb9b6e8a8bd36e619bda',
  'c4fce43321e6248305e9af4c9f1ff15ae36c8d0fa87aa8ab0e45af06a64b8545',
  '1254ec230df5c384db6d7ec1fdd40f0820bfd148e95343d20b57d8ca2fa31b62',
  '83b46098abc1a7eebb0eb5c8aea4ced22d8560003a54c1573b2b1ffbc1af77dc',
  '02bd7b743f0c99c8ccaa205b8498767d264d233039aab16808b2074e7182729a',
  '6057db39f1643bb4f58c8df5a2489adc1050be9d7eaae1afdfd824df3ae1362d',
  '0ca9dbdeb6c6fad0cd1942f9d812b042498854569135524edfa2d2d7ac4cb981',
  'e1f075422fd2432166f4a500ff7a0a39bdd6a661984f61162a309808a5661bfd',
  'bccef9db59a9c249e42b7734994dcbeaf698ec9e62c517752a8b7775ab4f6482',
  '393ae89f451d4b4a27f7ed9aaae7b79d7bc87bddabe317b0b55220f627f3eb83',
  // scroll_session_analysis: session_summary, sessions, phases.
  '27b155a66a04b6987742940f53d95b68e8380100835e9aaea5451c0531f422ee',
  '2c8adad4914998dcdc1a52e3e6235fc21b7c8df3c53b796afa35deeb1a6fb61a',
  '5377a7c509c82c94741bd3b23d9ba6b1c5ed0f66012f5a8e7b368631749b9e3f',
  '17032fc0f1da3f7ef6c58963cdc1d8d3ada5bc4c014677fec89a7c8b0dd9c49f',
  '6fc6204a1b39105231fff219a9116888ac1e4891e9945096f8cd88f880018ac9',
  '27be48c57bcf9b231f9dbdfaf616ee561fd515e2c396f41688448d7ae330b612',
  // jank_frame_detail: frame.
  '1df046696ff6200ec55b3247bfe3938b5becd16bd6a50e1e2138b65c9316888a',
  '85f77aedf5cab706c5c1ba1367d55ce907f5db31c18e949a730e5598e284647d',
  // frame_statistics: totals, janky_frames, histogram.
  '31b8b59f47c25b5a8411b9089978d2f3510b225e62fa3e25d718f4b7805559a3',
  '52ec265606e7b09f6c33da68275cfe78926471af620b4f7afe2a06d2504b6c67',
  '4a204450cd2d56dab2e6fdc657aa831f6d8c085adfac0a4c8f0fe649a589a23c',
  'fd6c4cba1e57a786b73fa05365a5da58e0322c2bbf32976ab684ad3f915d46d4',
  'd9921f2b7adf3251b333bf90f43fe3dace4ac6004dbfee08d2eacfbac6fdf9b8',
  'aae95785ebe6e60514969cc2d8aa472bc281af27161d5e30df1420567ad49b2d',
  // rendering_pipeline_detection: signs, processes.
  '5e0329681ab75585654c6f298552f98ba201b91cb62ac5727c7f69215c06c8b4',
  '24dc2463c39bd010703252a3632ce86b8af189a3c0f5dacd810622035a325ee6',
  '78c2f986f5b834eab82782a991395365cac3d6fb3a4641e4a1d677a8957ba813',
  '4bcfd7b5501829969520008f2c7936a9dbb155e9626d27d0cbebda23185ee88d',
  // surfaceflinger_analysis: composition_summary.
  '2d82b751e70c83afd1c308e09b1eecbc80e65f79471f587db106c3c4323ff491',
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
