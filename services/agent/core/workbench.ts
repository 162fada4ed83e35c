import type { Quality } from '../../../schemas/generated/common.js';
import type { DataEnvelope } from '../../../schemas/generated/skills.js';
import type { Analysis } from '../../analysis/analysis.js';
import type { TraceFile } from '../../analysis/engine/session.js';
import type { Catalog } from '../../analysis/skills/catalog.js';
import { toAnalysed, type Analysed } from '../../analysis/skills/present.js';
import type { Row } from '../../analysis/skills/rows.js';
import { queryWithModules } from '../../analysis/sql/library.js';
import type { Sources } from '../../knowledge/core/index.js';
import { sqlEnvelope } from './derived-tables.js';

export interface OpenTrace {
  id: string;
  filename: string;
  quality: Quality;
  runSkill(skillId: string, params: Row, signal: AbortSignal): Promise<Analysed>;
  /** `isOurs` is for SQL that `measure` compiled, which shares the instance of the built-in Skills. */
  runSql(sql: string, signal: AbortSignal, isOurs?: boolean): Promise<DataEnvelope>;
}

/** All that a run's tools can reach. No tool takes a trace's id. */
export interface Workbench {
  catalog: Catalog;
  current?: OpenTrace;
  reference?: OpenTrace;
  sources?: Sources;
}

/** A trace with no cache behind it. A server replaces `runSkill` by one that has. */
export const openTrace = (
  analysis: Analysis,
  trace: TraceFile & Pick<OpenTrace, 'id' | 'filename' | 'quality'>,
  catalog?: Catalog,
): OpenTrace => ({
  id: trace.id,
  filename: trace.filename,
  quality: trace.quality,
  runSkill: async (skillId, params, signal) =>
    toAnalysed(await analysis.plan(skillId, params, catalog).run(trace, { signal }), trace.quality),
  runSql: async (sql, signal, isOurs) =>
    sqlEnvelope(sql, await queryWithModules(analysis, trace, sql, signal, isOurs), {
      traceSha256: trace.sha256,
      mappingSha256: trace.mapping?.sha256,
      engineVersion: analysis.engine.version,
    }),
});

/** The packages that launch or draw in a trace. */
export async function activeApps(trace: OpenTrace, signal: AbortSignal): Promise<string[]> {
  const sql = `SELECT DISTINCT str_split(name, ':', 0) FROM th_processes WHERE upid IN (SELECT upid FROM th_milestones)`;
  return (await trace.runSql(sql, signal)).data.rows.map(([name]) => String(name));
}
