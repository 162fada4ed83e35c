// What the kernel and the device's own data sources record.
import { has, kindsNamed, OF_A_THREAD, type Entity } from './entity.js';

const ON_A_CPU = { cpu: 'CPU', core: 'Core type' };
const SCHEDULING = { recorded: has('sched'), sources: 'ftrace sched_switch, sched_waking' };

export const cpu: Entity = {
  rows: `SELECT ts, dur, upid, utid, dur / 1e6 AS value, cpu, is_idle FROM sched JOIN thread USING (utid)`,
  fields: { ...OF_A_THREAD, ...ON_A_CPU },
  unit: 'ms',
  // Going idle is a context switch too.
  kinds: { usual: 'dur > 0 AND NOT is_idle', switch: 'true' },
  shape: 'stretch',
  isDeviceWide: true,
  ...SCHEDULING,
};

export const state: Entity = {
  rows: `SELECT ts, dur, upid, utid, dur / 1e6 AS value, io_wait, blocked_function AS detail,
      CASE WHEN state = 'Running' THEN 'running' WHEN state GLOB 'R*' THEN 'runnable' WHEN state GLOB 'D*' THEN 'uninterruptible' ELSE 'sleeping' END AS kind
    FROM thread_state JOIN thread USING (utid) WHERE dur > 0 AND NOT is_idle AND state NOT IN ('X', 'Z', 'x')`,
  fields: { kind: 'State', ...OF_A_THREAD, detail: 'Kernel function' },
  unit: 'ms',
  kinds: {
    ...kindsNamed('running', 'runnable', 'sleeping', 'uninterruptible'),
    io: 'io_wait',
    off_cpu: `kind != 'running'`,
    blocked: `kind IN ('sleeping', 'uninterruptible')`,
  },
  shape: 'stretch',
  isDeviceWide: true,
  ...SCHEDULING,
};

const COUNTER_TRACKS = `SELECT *, CASE held WHEN 'B' THEN 1048576.0 WHEN 'KB' THEN 1024.0 WHEN 'kHz' THEN 1e3 WHEN 'uA' THEN 1e3 ELSE 1 END AS divisor,
    CASE held WHEN 'B' THEN 'MB' WHEN 'KB' THEN 'MB' WHEN 'kHz' THEN 'MHz' WHEN 'uA' THEN 'mA' ELSE held END AS unit
  FROM (
    SELECT track.id, track.name, upid, cpu, CASE
        WHEN track.unit = 'bytes' OR track.type GLOB 'process_memory*' OR track.name = 'GPU Memory' THEN 'B'
        WHEN track.name GLOB '*(KB)' THEN 'KB'
        WHEN track.type = 'cpu_frequency' THEN 'kHz'
        WHEN track.name GLOB '*_ua' THEN 'uA'
        WHEN track.name GLOB '*_pct' THEN '%'
        ELSE coalesce(track.unit, '') END AS held
    FROM counter_track AS track LEFT JOIN process_counter_track USING (id) LEFT JOIN cpu_counter_track USING (id)
    WHERE track.type != 'power_rails'
  )`;

export const counter: Entity = {
  rows: `SELECT ts, coalesce(lead(ts) OVER (PARTITION BY track_id ORDER BY ts, counter.id), trace_end()) - ts AS dur,
      upid, NULL AS utid, value / divisor AS value, name, cpu
    FROM (${COUNTER_TRACKS}) AS track CROSS JOIN counter ON track_id = track.id WHERE {named}`,
  fields: { name: 'Counter', process: 'Process', ...ON_A_CPU },
  names: `SELECT name, max(unit) FROM (${COUNTER_TRACKS}) GROUP BY name ORDER BY length(name), name`,
  shape: 'level',
  recorded: has('counter'),
  sources: 'linux.process_stats, linux.sys_stats, android.power, ftrace cpu_frequency',
};

/** A rail counts microjoules since boot, and one that falls was reset. */
export const power: Entity = {
  rows: `SELECT ts, dur, NULL AS upid, NULL AS utid, 1e6 * energy / dur AS value, name FROM (
      SELECT ts, lead(ts) OVER rail - ts AS dur, lead(value) OVER rail - value AS energy, name
      FROM counter_track AS track CROSS JOIN counter ON track_id = track.id WHERE track.type = 'power_rails'
      WINDOW rail AS (PARTITION BY track_id ORDER BY ts)
    ) WHERE dur > 0 AND energy >= 0`,
  fields: { name: 'Rail' },
  unit: 'mW',
  names: `SELECT DISTINCT name FROM counter_track WHERE type = 'power_rails' ORDER BY 1`,
  aliases: [
    [/^camera$/i, 'camera', 'cam'],
    [/^screen$/i, 'display'],
    [/^cellular$/i, 'modem'],
    [/^(bluetooth|wlan)$/i, 'wifi'],
  ],
  shape: 'level',
  recorded: has(`counter_track WHERE type = 'power_rails'`),
  sources: 'android.power collect_power_rails',
};

export const log: Entity = {
  rows: `SELECT ts, 0 AS dur, upid, utid, NULL AS value, tag AS name, msg AS detail,
      CASE WHEN prio > 6 THEN 'fatal' WHEN prio = 6 THEN 'error' WHEN prio = 5 THEN 'warning' WHEN prio = 4 THEN 'info' WHEN prio = 3 THEN 'debug' ELSE 'verbose' END AS kind
    FROM android_logs LEFT JOIN thread USING (utid)`,
  fields: { name: 'Tag', kind: 'Level', ...OF_A_THREAD, detail: 'Message' },
  unit: '',
  names: 'SELECT DISTINCT tag FROM android_logs ORDER BY 1',
  kinds: { ...kindsNamed('fatal', 'warning', 'info', 'debug'), error: `kind IN ('error', 'fatal')` },
  shape: 'event',
  isDeviceWide: true,
  recorded: has('android_logs'),
  sources: 'android.log',
};

const TASKS = { unit: '', shape: 'fact', isDeviceWide: true, sources: 'linux.process_stats' } as const;

export const thread: Entity = {
  rows: 'SELECT start_ts AS ts, NULL AS dur, upid, utid, NULL AS value FROM thread WHERE tid != 0',
  fields: OF_A_THREAD,
  recorded: has('thread WHERE tid != 0'),
  ...TASKS,
};

export const process: Entity = {
  rows: 'SELECT start_ts AS ts, NULL AS dur, upid, NULL AS utid, NULL AS value FROM process WHERE pid != 0',
  fields: { process: 'Process' },
  recorded: has('process WHERE pid != 0'),
  ...TASKS,
};

/** Phones number their little cores first. If a later one seems slower, it was only idle, and the sizes are unknown. */
export const CORES = `SELECT cpu, CASE
    WHEN min(strength) OVER () = max(strength) OVER () OR first_value(strength) OVER (ORDER BY cpu) > min(strength) OVER () THEN NULL
    WHEN strength = min(strength) OVER () THEN 'little' WHEN strength = max(strength) OVER () THEN 'big' WHEN strength THEN 'mid' END AS core
  FROM (SELECT cpu, coalesce(max(capacity), max(khz)) AS strength FROM cpu LEFT JOIN (SELECT cpu, max(khz) AS khz FROM th_cpu_frequency GROUP BY cpu) USING (cpu) GROUP BY cpu)`;
