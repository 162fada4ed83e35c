import type { ColumnType, Generated } from 'kysely';
import type { Quality } from '../../../schemas/generated/common.js';

/** Written as JSON text, read back parsed. */
type Json<T> = ColumnType<T, string, string>;

/** The scope columns default to the transaction's scope. */
interface TenantRow {
  tenant_id: Generated<string>;
}

interface WorkspaceRow extends TenantRow {
  workspace_id: Generated<string>;
}

export interface Tables {
  blobs: TenantRow & { sha256: string; size_bytes: number };
  traces: WorkspaceRow & {
    id: string;
    user_id: string;
    filename: string;
    sha256: string;
    size_bytes: number;
    quality: Json<Quality>;
    analysis_version: string;
    uploaded_at: Generated<Date>;
  };
  skill_results: TenantRow & {
    trace_sha256: string;
    cache_key: string;
    result: Json<unknown>;
    created_at: Generated<Date>;
  };
}
