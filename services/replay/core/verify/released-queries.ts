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
  // anr_analysis: `totals`.
  'f4c3efa4c3811e9d10dfb533ef07622bc7aabf3ffd90ba03d44e4dae20305d95',
  'cb1e86b8c0cf9bedfa7c0ac61ce0a84c6ad05b4c26def4a76b43665569b942a2',
  // binder_analysis: `totals`, `endpoints`, `slowest_calls`, `bursts`, `servers`, `unanswered_calls`.
  '6853de86d8a279754349781f4f4f45fb73a3b2b5b885b66703b08635e90eeeab',
  '79c668848f24cf39472a276002fe27ba1945f0656a31f1c933f1728a5f156fc7',
  'dc241ae7486cea504d76315bf68f3a303ed33cc2b470e231a9c0213885c5c5b4',
  '4247c15923ff1619ff63397addac4d2e4c830f9c33130b9725da776fa0b5ae9a',
  '8d995a0fdc3b79be85f7ed07c5e8b7bfda94c597b46c85092df0fa97363fad0f',
  'df0338ed48af385ed73b3c44119efc6780342c9c21d5bbbcec68b5a13c294c61',
  '3cf8915bbe58008813bbbdf594549357038621ad466539a10d4706a50ce52db1',
  '2fb1b927f13d2fecdd8b670e505a81777098f1cdd1bb0de093a5dee6cf732229',
  '86e183fd5a1c404a5b7dd5aeb760185d8544b2dfa1c08e2a92507ea9bcf822af',
  '80359e8574e80d8e779c97ad5a5ca593aebb0d233129d6d7e89156f31325cbbb',
  '60d21b9e9fae9023b29e414f6d6b4bfe8ae70c2db0ed6e05c326013f1e852ec2',
  '2c3aca7cd31d03a1b3225b6d35886267f9abd28ad9107837afa0b0956a3ac58e',
  // binder_detail: `call`.
  '1d782bad67350e4309b692d468bab132b39e7635b4fa51dcd0f5ee3b99e22eb0',
  'f1df1428e9acf3ad81d168fa3bc4341efdb205c9e4a1d6903f6e52d25c7c2233',
  // device_state_snapshot: `device_state`.
  '6e45ebb7b55c020d56e657870ef899ff84ee0f527bebaa4bee5bb4156ddf260b',
  'b70eb50ad0415929c8888b100210d531402502bcd843f5329f9c698a6b7ab4e3',
  // dmabuf_analysis: `dmabuf_summary`.
  '4fa61ead41b96dbc9e52678c7e8142d75760f1dd45dfa1a53ae07ec3a2eeb1b8',
  'ad682469f503e58b3777fc886822c81bf55b596ea1face047227a7ff5fe0dc73',
  // gc_analysis: `totals`, `processes`, `longest_collections`, `main_thread_stops`.
  '69634c89d298e8eed065fb3350b5445b1db568a77766618c724923574003c9b4',
  '6ac6c4f2fb47eac54d4c4ab422f52c98e52e0d179db5e95d726021b98b5b966d',
  '9471329810e48f5efb9a010f41dde1accd1f4b4f4abe6b48995baa547d7e5b7d',
  '8a2d44cc41b0ad78b9d17fd7402ddfa0b244238c020f076d6e66963ef6791956',
  'f849587803b816b04bc32f89867b2a3416f90cbfc19a0405fa77fdfe7fe734eb',
  '3c5d9a9a41a17cc6dc010fc5f0a1551cf2693314789b7bd8a8f2a09728e2c6a0',
  'a1a3e41bdf4035526acd66a431872f363efad6df83459d6b6fb377d8b89ab8d1',
  '420157f9867cfa2b51777ad976d522857044432e46c6fa0ed4329b50d4ad97a3',
  // gpu_analysis: `gpu_frames`.
  'f058f81ec2a9a852dbf867021fdd79ad04fbaeefb8112779c5effe9133589b0b',
  'cd52d83b903832941b726a6a03364e938205875e458338432234062b6440762b',
  // java_heap_analysis: `dump`.
  '035de3ac541aa3759db1446b0fd9e09a7c223f67712afea27d0a0c89b2fb22c5',
  'f3a66e2c6ef74b62368cb4d70864e6ca4e383b98a5b880e49a3f9cba39d4bd08',
  // lmk_analysis: `totals`.
  '12db1df9dcec8b6d19ca45048f9c9a55e6cd2fe5edf64499e657ed4712a5dcb1',
  '46f400d0380ffba1da9d86ed20a37d6982f33b62fe8553d137fa1bab94a7f620',
  // lock_contention_analysis: `totals`, `locks`.
  'b8fa94adf7b64c5b61404457a051ea1e922fc9c68a7caa590d52a71b86cbccbe',
  'a939f5c521caaae1a65c6e635da02c4a8bb244df8a9f3af72f43fa75d5bedbee',
  '8e996ea38d8fc1c9bd690ffef5a605f9ee17bbe03680a9d64886eff2fe3dd668',
  '8b7b48af34355276020d3de012877b51d3f91f329329b067681747b92343a33b',
  // memory_analysis: `processes`.
  'b5b02702f520b7124d09934800eca17b9bd633f2493de0fd94cfa727237b8b49',
  '88fd17b43e3020c47402c5d05819e3dd727ea5283e350b2cde083cd86d4c3f32',
  // native_heap_analysis: `totals`.
  'e0e041f4685c7cae6f88b28d1795a0d3f1054f3bf6a50190a3d7ab2a31edb04c',
  'e2fca778e2c4b5e89b37a155daa895d048548697efccc70c26663ee22cce3d4e',
  // network_analysis: `network_summary`.
  'ff37ebd8437244c8c2ecef4bed41447faa8f67ae939f11fa414e7e3b71916c21',
  'dd519c70d2e56882e6cf4079d8ba5b78b8ddc99353e4e9ea7072f7e68ae0043a',
  // power_consumption_overview: `power_summary`.
  'be62076d8a20f12964b928686aab83edca210da100588cb12bd1e259981df553',
  'c3554cb55d490ff6143fcafc61392fbae6ebc66ac917963a4848ad7ffe302cbc',
  // suspend_wakeup_analysis: `suspend_summary`.
  'f25c006f3f14378babbdccf893f32cbd09b27e2c1ad599d4aab0b41f6ee767e2',
  '6aa0008ab54659def967ef170d5ce7fda904c278d0464af189dcbffe94b908f1',
  // system_server_load: `locks`.
  'a495cb3305964ce5dab0b48adce1da29482cfe308015a68d5846466035ba12bc',
  // thread_time_split: `focus`.
  'ef757494b46ad389eea84fd6fa5dc2d3b74ebca734f9b06390b0d3a9ec1912c0',
  '01280f2aa4372820a91034319deac869198e79c2fb78180815b8f4cff72af1cc',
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
    .replace(new RegExp(`min\\(trace_end\\(\\),  ?${end}\\)`), 'min(trace_end(), trace_end())')
    .replace(new RegExp(`ts >=  ?${start} AND`, 'g'), 'ts >= ts AND')
    .replace(new RegExp(`ts <=  ?${end}\\b`, 'g'), 'ts <= ts');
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
  return sql
    .split(`'${text}'`)
    .map((piece) => piece.replaceAll(` ${text} `, ' APP ').replaceAll(` ${text}. `, ' APP. '));
}

/** The query is written as if the call had not named its app, or one of its bounds. Some steps take neither. */
const ignoresCall = (sql: string, { package: app, start_ts, end_ts }: Row): boolean =>
  (Boolean(app) && /'' !?= ''|(nullif\(''|th_app_with_most!\(\w+), ''\)/.test(sql)) ||
  (Boolean(start_ts) && /max\(trace_start\(\), trace_start\(\)\)|\bts >= ts AND/.test(sql)) ||
  (Boolean(end_ts) && /min\(trace_end\(\), trace_end\(\)\)|\bts <= ts\b/.test(sql));

export function isReleasedQuery(
  { meta: { stepId, sql = '' } }: DataEnvelope,
  { skillId, params }: Row,
): boolean {
  const given = rowOf(params);
  if (ignoresCall(sql, given)) return false;
  const plain = withoutLaunch(withoutRange(sql, given), given);
  return RELEASED.has(fingerprint([skillId, stepId, aroundApp(plain, textOf(given.package))]));
}
