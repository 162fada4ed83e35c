import type { Tables } from '../platform/db/tables.js';

/** Only the columns named here leave, so a secret added to a table later does not. */
export class Listing {
  constructor(
    readonly table: keyof Tables,
    /** As SQL. */
    readonly columns: string[],
    /** Its name in the manifest. */
    readonly noun: string,
    /** What the rows of one workspace are paged by. */
    readonly key = ['id'],
  ) {}
}

export type Layout = { [name: string]: Layout | Listing };

const NAMED = ['id', 'workspace_id'];
const OWNED = [...NAMED, 'user_id', 'created_at'];
const OF_RUN = ['run_id', 'workspace_id'];

/** Not the connection or the headers: even masked, they hold the end of a key. */
const PROVIDER_SETTINGS = ['name', 'category', 'type', 'models', 'tuning'].map(
  (field) => `settings -> '${field}' AS ${field}`,
);

export const LAYOUT: Layout = {
  traces: new Listing('traces', [...OWNED, 'filename', 'sha256', 'size_bytes', 'quality'], 'trace'),
  reports: new Listing('reports', [...OWNED, 'kind', 'source_id'], 'report'),
  runs: new Listing('runs', [...OWNED, 'kind', 'status', 'input', 'error', 'started_at', 'completed_at'], 'run'),
  batchEntries: new Listing('batch_entries', [...OF_RUN, 'ordinal', 'entry'], 'batchEntry', ['run_id', 'ordinal']),
  sceneReports: new Listing('scene_reports', [...OWNED, 'run_id', 'body'], 'sceneReport', ['run_id', 'id']),
  snapshots: new Listing('snapshots', [...OWNED, 'visibility', 'body'], 'snapshot'),
  comparisons: new Listing('comparisons', [...OWNED, 'body'], 'comparison'),
  builds: new Listing('builds', [...OWNED, 'commit', 'branch', 'accepted_at', 'body'], 'build'),
  gates: new Listing('gate_results', [...OF_RUN, 'result'], 'gate', ['run_id']),
  baselines: new Listing('baselines', [...NAMED, 'body'], 'baseline'),
  thresholdRuns: new Listing('threshold_runs', [...OWNED, 'body'], 'thresholdRun'),
  knowledge: {
    memoryEntries: new Listing('memory_entries', [...OWNED, 'scope', 'status', 'body', 'promotion'], 'memoryRecord'),
    cases: new Listing('cases', [...NAMED, 'body'], 'case'),
    caseEdges: new Listing('case_edges', [...NAMED, 'body'], 'caseEdge'),
    // Codebases and wikis, without their text or their place on the server.
    sources: new Listing('knowledge_sources', [...OWNED, 'kind', 'details', 'has_consent', 'facts'], 'knowledgeSource'),
  },
  skills: {
    packs: new Listing('skill_packs', [...NAMED, 'enabled', 'body'], 'skillPack'),
    files: new Listing(
      'skill_files',
      ['workspace_id', 'pack_id', 'path', 'kind', 'sha256', 'content AS content_base64'],
      'skillFile',
      ['pack_id', 'path'],
    ),
  },
  providers: {
    credentials: new Listing('providers', [...OWNED, 'owner_id', 'is_active', ...PROVIDER_SETTINGS], 'providerCredential'),
  },
  auditEvents: new Listing('audit_events', [...OWNED, 'category', 'action', 'details', 'origin'], 'auditEvent'),
};
