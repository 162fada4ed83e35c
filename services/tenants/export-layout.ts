import type { ProviderSettings, Tables } from '../platform/db/tables.js';

export type Row = Record<string, unknown>;

interface Options {
  /** What the rows of one workspace are paged by. */
  key?: string[];
  /** What leaves in a row's place, if anything. */
  present?: (row: Row) => Row | undefined;
}

/** Only the columns named here leave, so a secret added to a table later does not. */
export class Listing {
  constructor(
    /** Its name in the manifest. */
    readonly noun: string,
    readonly table: keyof Tables,
    readonly columns: string[],
    readonly options: Options = {},
  ) {}
}

export type Layout = { [name: string]: Layout | Listing };

const NAMED = ['id', 'workspace_id'];
const OWNED = [...NAMED, 'user_id', 'created_at'];
const OF_RUN = ['run_id', 'workspace_id'];

/** Not the connection or the headers: even masked, they hold the end of a key. */
function withoutConnection({ settings, ...row }: Row): Row {
  const { name, category, type, models, tuning } = settings as ProviderSettings;
  return { ...row, name, category, type, models, tuning };
}

/** The provider that a session is bound to. One that the built-in analyst answers has none. */
function pinOf({ id, workspace_id, setup }: Row): Row | undefined {
  const { pin } = setup as { pin?: object };
  return pin && { session_id: id, workspace_id, ...pin };
}

/** Only its host, since the path of any URL may be what lets one post to it. */
const withOrigin = ({ shown_url, ...row }: Row): Row => ({
  ...row,
  origin: new URL(shown_url as string).origin,
});

const inBase64 = ({ content, ...row }: Row): Row => ({
  ...row,
  content_base64: Buffer.from(content as Uint8Array).toString('base64'),
});

export const LAYOUT: Layout = {
  traces: new Listing('trace', 'traces', [
    ...OWNED,
    'filename',
    'sha256',
    'size_bytes',
    'quality',
    'mapping',
    'tags',
  ]),
  reports: new Listing('report', 'reports', [...OWNED, 'kind', 'source_id']),
  sessions: new Listing('session', 'agent_sessions', [...OWNED, 'kind', 'trace_id']),
  runs: new Listing('run', 'runs', [
    ...OWNED,
    'kind',
    'status',
    'input',
    'error',
    'started_at',
    'completed_at',
  ]),
  turns: new Listing('turn', 'agent_turns', [
    ...NAMED,
    'session_id',
    'sequence',
    'query',
    'outcome',
    'result',
  ]),
  feedback: new Listing('feedback', 'agent_feedback', [...OWNED, 'run_id', 'supersedes', 'body']),
  batchEntries: new Listing('batchEntry', 'batch_entries', [...OF_RUN, 'ordinal', 'entry'], {
    key: ['run_id', 'ordinal'],
  }),
  queryParts: new Listing('queryPart', 'query_parts', [...OF_RUN, 'ordinal', 'outcome', 'content'], {
    key: ['run_id', 'ordinal'],
  }),
  sceneReports: new Listing('sceneReport', 'scene_reports', [...OWNED, 'run_id', 'body'], {
    key: ['run_id', 'id'],
  }),
  snapshots: new Listing('snapshot', 'snapshots', [...OWNED, 'visibility', 'body']),
  comparisons: new Listing('comparison', 'comparisons', [...OWNED, 'body']),
  builds: new Listing('build', 'builds', [...OWNED, 'commit', 'branch', 'accepted_at', 'body']),
  gates: new Listing('gate', 'gate_results', [...OF_RUN, 'result'], { key: ['run_id'] }),
  alerts: new Listing('alert', 'alerts', [
    ...NAMED,
    'created_at',
    'branch',
    'state',
    'losses',
    'findings',
    'fixed_commit',
    'accepted_by',
    'reason',
  ]),
  baselines: new Listing('baseline', 'baselines', [...NAMED, 'body']),
  thresholdRuns: new Listing('thresholdRun', 'threshold_runs', [...OWNED, 'body']),
  importedLines: new Listing('importedLine', 'replay_lines', [...OF_RUN, 'id', 'data'], {
    key: ['run_id', 'id'],
  }),
  knowledge: {
    memoryEntries: new Listing('memoryRecord', 'memory_entries', [
      ...OWNED,
      'scope',
      'status',
      'body',
      'promotion',
    ]),
    cases: new Listing('case', 'cases', [...NAMED, 'body']),
    caseEdges: new Listing('caseEdge', 'case_edges', [...NAMED, 'body']),
    // Codebases and wikis, without their text or their place on the server.
    sources: new Listing('knowledgeSource', 'knowledge_sources', [
      ...OWNED,
      'kind',
      'details',
      'has_consent',
      'facts',
    ]),
  },
  skills: {
    packs: new Listing('skillPack', 'skill_packs', [...NAMED, 'enabled', 'body']),
    files: new Listing(
      'skillFile',
      'skill_files',
      ['workspace_id', 'pack_id', 'path', 'kind', 'sha256', 'content'],
      {
        key: ['pack_id', 'path'],
        present: inBase64,
      },
    ),
  },
  evolution: {
    proposals: new Listing('proposal', 'evolution_proposals', [
      ...OWNED,
      'status',
      'draft',
      'gate_result',
      'revisions',
    ]),
    reconciliations: new Listing(
      'reconciliation',
      'evolution_reconciliations',
      ['workspace_id', 'fence', 'report'],
      { key: ['fence'] },
    ),
  },
  providers: {
    credentials: new Listing(
      'providerCredential',
      'providers',
      [...OWNED, 'owner_id', 'is_active', 'settings'],
      {
        present: withoutConnection,
      },
    ),
    snapshots: new Listing('providerSnapshot', 'agent_sessions', [...NAMED, 'setup'], { present: pinOf }),
  },
  webhooks: {
    endpoints: new Listing(
      'webhook',
      'webhooks',
      [...OWNED, 'shown_url', 'events', 'format', 'disabled_by'],
      {
        present: withOrigin,
      },
    ),
    deliveries: new Listing('webhookDelivery', 'webhook_deliveries', [
      ...NAMED,
      'created_at',
      'webhook_id',
      'type',
      'status',
      'failure',
      'attempts',
      'body',
    ]),
  },
  auditEvents: new Listing('auditEvent', 'audit_events', [
    ...OWNED,
    'category',
    'action',
    'details',
    'origin',
  ]),
};
