// Facts of the device and of the recording, one row each.
import { sqlString } from '../../../platform/sql-text.js';
import type { Entity } from './entity.js';

const ofTheBuild = (expression: string): string =>
  `(SELECT ${expression} FROM (SELECT *, iif(android_build_fingerprint GLOB '*/*/*:*/*', android_build_fingerprint, NULL) AS build FROM machine) ORDER BY id)`;
const ofTheApp = (expression: string): string =>
  `(SELECT ${expression} FROM package_list WHERE package_name IN (SELECT package FROM th_apps WHERE rank = 1))`;
const usualGap = (rows: string): string =>
  `(SELECT percentile(gap, 50) FROM (${rows}) WHERE gap BETWEEN 1e6 AND 50e6)`;

const VSYNC_NS = `coalesce(
  ${usualGap(`SELECT ts - lag(ts) OVER (PARTITION BY track_id ORDER BY ts) AS gap FROM counter WHERE track_id IN (SELECT id FROM counter_track WHERE name IN ('VSYNC-app', 'VSYNC-sf'))`)},
  ${usualGap('SELECT ts - lag(ts) OVER (ORDER BY ts) AS gap FROM expected_frame_timeline_slice WHERE surface_frame_token IS NULL')})`;

/** A fact with no unit is a text. */
const FACTS = {
  model: [
    ofTheBuild(
      `str_split(build, '/', 0) || ' ' || coalesce((SELECT name FROM android_device_name WHERE name != str_split(str_split(build, '/', 2), ':', 0)) || ' ', '') || '(' || str_split(build, '/', 1) || ')'`,
    ),
  ],
  'Android version': [ofTheBuild(`str_split(str_split(build, ':', 1), '/', 0)`)],
  'API level': [ofTheBuild('android_sdk_version'), ''],
  'build type': [ofTheBuild(`str_split(str_split(build, ':', 2), '/', 0)`)],
  fingerprint: [ofTheBuild('build')],
  hardware: [
    ofTheBuild(
      `iif(build GLOB '*/sdk_*' OR build GLOB '*/generic*' OR build GLOB '*/emu*' OR build GLOB '*/vsoc_*', 'emulator', iif(build IS NULL, NULL, 'physical'))`,
    ),
  ],
  kernel: [ofTheBuild('release')],
  architecture: [ofTheBuild('arch')],
  'CPU count': [ofTheBuild('coalesce(num_cpus, nullif((SELECT count() FROM cpu), 0))'), ''],
  RAM: [
    ofTheBuild(
      `coalesce((SELECT max(value) FROM counter WHERE track_id IN (SELECT id FROM counter_track WHERE name = 'MemTotal')), system_ram_bytes) / 1048576.0`,
    ),
    'MB',
  ],
  'refresh rate': [`round(1e9 / ${VSYNC_NS})`, 'Hz'],
  'vsync period': [`${VSYNC_NS} / 1e6`, 'ms'],
  battery: [
    `(SELECT nullif(short_charging_state, 'unknown') FROM android_charging_states ORDER BY dur DESC)`,
  ],
  screen: [`(SELECT nullif(simple_screen_state, 'unknown') FROM android_screen_state ORDER BY dur DESC)`],
  'app build': [ofTheApp(`iif(debuggable, 'debuggable', 'release')`)],
  'app version code': [ofTheApp('CAST(version_code AS TEXT)')],
  'trace length': ['nullif(trace_dur(), 0) / 1e6', 'ms'],
} satisfies Record<string, [sql: string, unit?: string]>;

export type Fact = keyof typeof FACTS;

const all: [string, [sql: string, unit?: string]][] = Object.entries(FACTS);
const rows = all.map(
  ([name, [sql, unit]]) =>
    `SELECT ${sqlString(name)} AS name, ${unit === undefined ? `NULL AS value, ${sql}` : `${sql} AS value, NULL`} AS detail`,
);

export const device: Entity = {
  rows: `SELECT NULL AS ts, NULL AS dur, NULL AS upid, NULL AS utid, * FROM (${rows.join(' UNION ALL ')}) WHERE coalesce(value, detail) IS NOT NULL`,
  fields: { name: 'Fact', detail: 'Text' },
  names: `VALUES ${all.map(([name, [, unit = '']]) => `(${sqlString(name)}, ${sqlString(unit)})`).join(', ')}`,
  shape: 'fact',
  recorded: 'true',
  sources: 'linux.system_info, linux.sys_stats, android.power, android.packages_list, atrace gfx',
};
