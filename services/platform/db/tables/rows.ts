import type { ColumnType, Generated } from 'kysely';

/** Written as JSON text, read back parsed. */
export type Json<T> = ColumnType<T, string, string>;

/** The scope columns default to the transaction's scope. */
export interface TenantRow {
  tenant_id: Generated<string>;
}

export interface WorkspaceRow extends TenantRow {
  workspace_id: Generated<string>;
}

export interface OwnedRow extends WorkspaceRow {
  id: string;
  user_id: string;
  created_at: Generated<Date>;
}

/** The database measures the row's JSON, so that a reader can tell what it would load. */
export interface Sized {
  size_bytes: Generated<number>;
}
