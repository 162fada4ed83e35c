// Reads the names in a loaded trace, and puts their originals into the views that all SQL reads. The engine's own tables
// cannot be changed.
import type { Session } from '../../analysis/engine/session.js';
import { sqlString } from '../../platform/sql-text.js';
import type { NameKind } from './names.js';
import type { Sighting, Survey } from './owner.js';

type Query = Session['query'];

const PAGE_ROWS = 5000;
/** Longer than any method's name, and a bound on the work for one. */
const MAX_NAME_LENGTH = 4000;

/** `key` is the track of a slice, the id of a frame, symbol or class, or the class of an object that has a field. */
const SIGHTINGS = `CREATE PERFETTO TABLE _th_sightings AS
WITH RECURSIVE
  stacks(callsite_id, upid) AS (
    SELECT callsite_id, upid FROM (
      SELECT callsite_id, utid FROM perf_sample
      UNION SELECT callsite_id, utid FROM cpu_profile_stack_sample
    ) CROSS JOIN thread USING (utid)
    UNION SELECT callsite_id, upid FROM heap_profile_allocation
    UNION SELECT parent_id, upid FROM stacks CROSS JOIN stack_profile_callsite ON id = callsite_id
  ),
  frames AS MATERIALIZED (
    SELECT frame.id, frame.name, symbol_set_id, upid, mapping.name AS location
    FROM (
      SELECT DISTINCT frame_id, upid FROM stacks CROSS JOIN stack_profile_callsite ON id = callsite_id
      UNION ALL SELECT id, NULL FROM stack_profile_frame WHERE NOT EXISTS (SELECT 1 FROM stacks)
    )
    CROSS JOIN stack_profile_frame AS frame ON frame.id = frame_id
    CROSS JOIN stack_profile_mapping AS mapping ON mapping.id = frame.mapping
  ),
  found(kind, key, name, upid, location) AS (
    SELECT 'slice', track_id, named.name, coalesce(thread.upid, process_track.upid),
      iif(named.name GLOB 'JIT compiling *', regexp_extract(named.name, ' from (/[^ ]+)$'), NULL)
    FROM (
      SELECT DISTINCT track_id, name FROM slice
      WHERE name GLOB '*.[^0-9 ]*' OR name GLOB '*L*;' OR name GLOB 'VerifyClass *'
    ) AS named
    LEFT JOIN thread_track ON thread_track.id = track_id
    LEFT JOIN thread USING (utid)
    LEFT JOIN process_track ON process_track.id = track_id
    UNION ALL SELECT 'frame', id, name, upid, location FROM frames WHERE name GLOB '*.*'
    UNION ALL SELECT 'symbol', symbol.id, symbol.name, upid, location
    FROM frames CROSS JOIN stack_profile_symbol AS symbol USING (symbol_set_id) WHERE symbol.name GLOB '*.*'
    UNION ALL SELECT 'class', id, name, upid, location
    FROM (SELECT DISTINCT type_id, upid FROM heap_graph_object) CROSS JOIN heap_graph_class ON id = type_id
    UNION ALL SELECT 'field', id, field_name, upid, location
    FROM (
      SELECT DISTINCT type_id, upid, field_name
      FROM heap_graph_reference CROSS JOIN heap_graph_object AS object ON object.id = owner_id
      WHERE field_name GLOB '*.*'
    ) CROSS JOIN heap_graph_class ON id = type_id
  )
SELECT * FROM found WHERE length(name) <= ${MAX_NAME_LENGTH}`;

/** One cell for many rows, so that no limit on a result's rows applies. */
async function objectsOf<T>(query: Query, columns: string[], source: string): Promise<T[]> {
  const fields = columns.map((column) => `'${column}', ${column}`).join(', ');
  const { rows } = await query(`SELECT json_group_array(json_object(${fields})) FROM ${source}`);
  return JSON.parse(String(rows[0]?.[0])) as T[];
}

export async function survey(query: Query): Promise<Survey> {
  await query(SIGHTINGS);
  const sightings: Sighting[] = [];
  for (let start = 0; start === sightings.length; start += PAGE_ROWS) {
    const page = `(SELECT _auto_id AS id, * FROM _th_sightings WHERE _auto_id BETWEEN ${start} AND ${start + PAGE_ROWS - 1})`;
    sightings.push(...(await objectsOf<Sighting>(query, ['id', 'kind', 'name', 'upid', 'location'], page)));
  }
  return { sightings, processes: await objectsOf(query, ['upid', 'name'], 'process') };
}

/** After a trace was loaded again, which gives every row the id that it had. */
export const surveyAgain = (query: Query): Promise<unknown> => query(SIGHTINGS);

const originalOf = (kind: NameKind, key: string, name: string): string =>
  `(SELECT original FROM _th_originals WHERE key = ${key} AND built = ${name} AND kind = '${kind}')`;

const VIEWS: Record<NameKind, string> = {
  // A copy, since a name worked out by a view could use no index.
  slice: `CREATE PERFETTO TABLE _th_original_slice AS
    SELECT id, ts, dur, track_id, category, coalesce(${originalOf('slice', 'track_id', 'name')}, name) AS name, depth,
      parent_id, arg_set_id, thread_ts, thread_dur, thread_instruction_count, thread_instruction_delta
    FROM __intrinsic_slice ORDER BY id;
    CREATE PERFETTO INDEX _th_original_slice_parent ON _th_original_slice(parent_id);
    CREATE PERFETTO INDEX _th_original_slice_track ON _th_original_slice(track_id);
    CREATE OR REPLACE PERFETTO VIEW slice AS SELECT *, category AS cat, id AS slice_id FROM _th_original_slice`,
  frame: `CREATE OR REPLACE PERFETTO VIEW stack_profile_frame AS
    SELECT id, name, mapping, rel_pc, symbol_set_id,
      coalesce(deobfuscated_name, ${originalOf('frame', 'id', 'name')}) AS deobfuscated_name
    FROM __intrinsic_stack_profile_frame`,
  symbol: `CREATE OR REPLACE PERFETTO VIEW stack_profile_symbol AS
    SELECT id, symbol_set_id, coalesce(${originalOf('symbol', 'id', 'name')}, name) AS name, source_file, line_number, inlined
    FROM __intrinsic_stack_profile_symbol`,
  class: `CREATE OR REPLACE PERFETTO VIEW heap_graph_class AS
    SELECT id, name, coalesce(deobfuscated_name, ${originalOf('class', 'id', 'name')}) AS deobfuscated_name,
      location, superclass_id, classloader_id, kind
    FROM __intrinsic_heap_graph_class`,
  field: `CREATE OR REPLACE PERFETTO VIEW heap_graph_reference AS
    SELECT id, reference_set_id, owner_id, owned_id, field_name, field_type_name, coalesce(
      deobfuscated_field_name,
      ${originalOf('field', '(SELECT type_id FROM heap_graph_object WHERE id = owner_id)', 'field_name')}
    ) AS deobfuscated_field_name
    FROM __intrinsic_heap_graph_reference`,
};

/** The statements that show these originals, by the ids of their sightings. */
export function renamingSql(sightings: Sighting[], originals: Map<number, string>): string {
  const kinds = new Set(sightings.filter(({ id }) => originals.has(id)).map(({ kind }) => kind));
  if (kinds.size === 0) return '';
  const table = `CREATE PERFETTO TABLE _th_originals AS
    SELECT kind, seen.key, name AS built, json_extract(given.value, '$[1]') AS original
    FROM json_each(${sqlString(JSON.stringify([...originals]))}) AS given
    CROSS JOIN _th_sightings AS seen ON seen._auto_id = json_extract(given.value, '$[0]');
    CREATE PERFETTO INDEX _th_originals_index ON _th_originals(key, built)`;
  return [table, ...[...kinds].map((kind) => VIEWS[kind]), ''].join(';\n');
}
