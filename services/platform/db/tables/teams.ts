import type { ColumnType, Generated } from 'kysely';
import type { Role } from '../../../../schemas/generated/access.js';
import type {
  AuditCategory,
  AuditOrigin,
  PurgeJob,
  QuotaPolicy,
  RetentionPolicy,
  Tombstone,
} from '../../../../schemas/generated/tenants.js';
import type { Json, OwnedRow, TenantRow, WorkspaceRow } from './rows.js';

type OptionalJson<T> = ColumnType<T | null, string | null | undefined, string | null>;

export interface TeamTables {
  tenants: TenantRow & { name: string; created_at: Generated<Date> };
  workspaces: TenantRow & {
    id: string;
    name: string;
    kind: Generated<'managed' | 'personal'>;
    quota_policy: OptionalJson<QuotaPolicy>;
    retention_policy: OptionalJson<RetentionPolicy>;
    counted_month: Date | null;
    counted_runs: Generated<number>;
    created_at: Generated<Date>;
    updated_at: Generated<Date>;
  };
  users: TenantRow & {
    id: string;
    email: string | null;
    display_name: string | null;
    subject: string | null;
    is_email_verified: Generated<boolean>;
    signed_in_at: Date | null;
    created_at: Generated<Date>;
  };
  memberships: WorkspaceRow & { user_id: string; role: Role; created_at: Generated<Date> };
  api_keys: TenantRow & {
    id: string;
    workspace_id: string | null;
    owner_user_id: string | null;
    /** The member whose roles bound it, and whose removal ends it. */
    member_id: string | null;
    name: string;
    roles: Json<Role[]>;
    scopes: Json<string[]>;
    token_hash: string;
    created_at: Generated<Date>;
    expires_at: Date | null;
    revoked_at: Date | null;
    last_used_at: Date | null;
  };
  sign_ins: WorkspaceRow & { token_hash: string; user_id: string; expires_at: Date };
  spent_states: TenantRow & { state_hash: string; expires_at: Date };
  audit_events: OwnedRow & {
    category: AuditCategory;
    action: string;
    details: Json<Record<string, unknown>>;
    origin: Json<AuditOrigin>;
  };
  tombstones: TenantRow & {
    status: Tombstone['status'];
    requested_by: string;
    requested_at: Generated<Date>;
    purge_after: Date;
    purged_by: string | null;
    job: OptionalJson<PurgeJob>;
  };
}
