// What apps do: slices, and the frames, calls, waits and launches that are read from them.
import { has, kindsNamed, OF_A_THREAD, type Entity } from './entity.js';

/** The platform traces the call that wraps a method, and not the method. */
const TRACED_AS: Entity['aliases'] = [
  [/^\w*app(lication)?\W+(onCreate|attachBaseContext)\W*$/i, 'bindApplication'],
  [/^\w*service\W+onCreate\W*$/i, 'serviceCreate'],
  [/^(?:activity\W+)?on(Create|Start)\W*$/i, 'perform$1', 'activityStart'],
  [/^(?:activity\W+)?on(Restart|Resume|Pause|Stop|Destroy)\W*$/i, 'perform$1', 'activity$1'],
  [/^(\w+Activity)\W+on(Create|Start|Restart|Resume|Pause|Stop|Destroy)\W*$/i, 'perform$2 $1'],
  [/^(?:view\W+)?on(Measure|Layout|Draw)\W*$/i, '$1'],
  [/^on(BindView)Holder\W*$/i, 'RV On$1'],
  [/^on(CreateView)Holder\W*$/i, 'RV $1'],
  [/^(?:activity\W+)?resum(e|ing)$/i, 'activityResume'],
  [/^onReceive\W*$/i, 'broadcastReceiveComp', 'broadcastReceiveReg'],
  [/^performTraversals\W*$/i, 'traversal'],
  [/^inflat(ion|ing)s?$/i, 'inflate'],
  [/^recomposition$/i, 'Recomposer:recompose', 'Compose:recompose'],
];

/** The runtime names the slice by the class's descriptor. */
export const IS_CLASS_LOAD = `name GLOB 'L*;'`;

const slices = (value: string): Entity => ({
  rows: `SELECT slice.ts, slice.dur, coalesce(thread.upid, process_track.upid) AS upid, thread.utid, ${value} / 1e6 AS value, slice.name, slice.track_id
    FROM slice LEFT JOIN thread_track ON thread_track.id = slice.track_id LEFT JOIN thread USING (utid)
    LEFT JOIN process_track ON process_track.id = slice.track_id WHERE slice.dur >= 0`,
  fields: { name: 'Slice', ...OF_A_THREAD },
  unit: 'ms',
  names: `SELECT th_stable_name(name) FROM (SELECT name, sum(dur) AS dur FROM slice WHERE dur >= 0 GROUP BY name) GROUP BY 1 ORDER BY sum(dur) DESC, 1`,
  aliases: TRACED_AS,
  kinds: { class_load: IS_CLASS_LOAD },
  shape: 'event',
  recorded: has('slice'),
  sources: 'atrace am, view, gfx, atrace_apps',
});

export const slice: Entity = slices('slice.dur');
export const self_time: Entity = slices(
  '(slice.dur - (SELECT total(dur) FROM slice AS child WHERE child.parent_id = slice.id AND child.dur > 0))',
);

export const frame: Entity = {
  rows: `SELECT ts, dur, upid, NULL AS utid, dur / 1e6 AS value, CAST(frame_id AS TEXT) AS name, nullif(jank_type, 'None') AS kind, is_janky FROM th_app_frames`,
  fields: { name: 'Frame', kind: 'Jank type', process: 'Process' },
  unit: 'ms',
  kinds: { janky: 'is_janky', on_time: 'NOT is_janky', stuffed: `kind GLOB '*Buffer Stuffing*'` },
  shape: 'event',
  recorded: has('th_app_frames'),
  sources: 'android.surfaceflinger.frametimeline, atrace gfx, view',
};

export const binder: Entity = {
  rows: `SELECT ts, dur, upid, utid, dur / 1e6 AS value, method AS name, iif(is_sync, 'sync', 'oneway') AS kind, server AS peer, called_from AS detail FROM th_binder_calls`,
  fields: { name: 'Method', kind: 'Kind', ...OF_A_THREAD, peer: 'Server', detail: 'Called from' },
  unit: 'ms',
  names: 'SELECT DISTINCT method FROM th_binder_calls ORDER BY 1',
  kinds: kindsNamed('sync', 'oneway'),
  shape: 'event',
  recorded: has('th_binder_calls'),
  sources: 'atrace binder_driver, aidl',
};

const isRuntimeTraced = (table: string): string => `${has(table)} OR th_records_category('dalvik')`;

export const lock: Entity = {
  rows: `SELECT waits.ts, waits.dur, upid, utid, waits.dur / 1e6 AS value, lock AS name, owner AS peer, wanted_by AS detail,
      iif(slice.name GLOB 'monitor contention*', 'monitor', 'runtime') AS kind
    FROM th_lock_waits AS waits JOIN slice USING (id)`,
  fields: { name: 'Lock', kind: 'Kind', ...OF_A_THREAD, peer: 'Owner', detail: 'Waiting method' },
  unit: 'ms',
  names: 'SELECT DISTINCT lock FROM th_lock_waits ORDER BY 1',
  kinds: kindsNamed('monitor'),
  shape: 'event',
  recorded: isRuntimeTraced('th_lock_waits'),
  sources: 'atrace dalvik',
};

export const gc: Entity = {
  rows: `SELECT gc.ts, gc.dur, gc.upid, utid, gc.dur / 1e6 AS value, gc.name, kind, inside AS detail, is_main_thread
    FROM th_collections AS gc JOIN slice USING (id) JOIN thread_track ON thread_track.id = slice.track_id`,
  fields: { name: 'Collection', kind: 'Kind', ...OF_A_THREAD, detail: 'Inside' },
  unit: 'ms',
  kinds: {
    ...kindsNamed('young', 'full', 'explicit'),
    blocking: `kind IN ('wait', 'alloc') OR is_main_thread`,
    usual: `kind != 'wait'`,
  },
  shape: 'event',
  recorded: isRuntimeTraced('th_collections'),
  sources: 'atrace dalvik',
};

export const launch: Entity = {
  rows: `SELECT ts, dur, upid, NULL AS utid, dur / 1e6 AS value, package AS name, startup_type AS kind
    FROM th_launches LEFT JOIN thread ON utid = main_utid`,
  fields: { name: 'App', kind: 'Type', process: 'Process' },
  unit: 'ms',
  kinds: kindsNamed('cold', 'warm', 'hot'),
  shape: 'event',
  isDeviceWide: true,
  recorded: `${has('th_launches')} OR th_records_category('am')`,
  sources: 'atrace am, wm',
};

/** A launch or an ANR loses all of its time, a run of frames what its janky ones overran outside launches, and the rest what passes 100 ms. */
export const scene: Entity = {
  rows: `SELECT * FROM (
    SELECT ts, end_ts - ts AS dur, upid, NULL AS utid, type AS name, kind, CASE kind
        WHEN 'frames' THEN (SELECT total(max(0, dur - budget)) FROM th_app_frames AS frame
          WHERE frame.upid = scene.upid AND is_janky AND frame.ts BETWEEN scene.ts AND end_ts
            AND NOT EXISTS (SELECT 1 FROM th_launches AS launch WHERE frame.ts BETWEEN launch.ts AND launch.ts + launch.dur))
        WHEN 'tap' THEN end_ts - ts - 100e6
        ELSE end_ts - ts END / 1e6 AS value
    FROM (
      SELECT *, (SELECT max(upid) FROM th_apps WHERE name = process) AS upid, CASE
        WHEN type IN ('cold_start', 'warm_start', 'hot_start') THEN 'launch'
        WHEN type IN ('scroll', 'inertial_scroll', 'jank_region') THEN 'frames'
        WHEN type IN ('tap', 'navigation') THEN 'tap'
        WHEN type = 'anr' THEN 'anr' END AS kind
      FROM th_scenes
    ) AS scene WHERE kind IS NOT NULL
  ) WHERE value > 0`,
  fields: { name: 'Scene', kind: 'Kind', process: 'Process' },
  unit: 'ms',
  kinds: kindsNamed('launch', 'frames', 'tap'),
  shape: 'event',
  recorded: has('th_scenes'),
  sources: 'atrace am, input, gfx, view',
};
