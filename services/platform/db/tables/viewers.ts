import type { Generated } from 'kysely';
import type { LeaseHolder } from '../../../../schemas/generated/viewers.js';
import type { Json, OwnedRow } from './rows.js';

type StoredPass = { tenantId: string; workspaceId: string; credential: string; expiresAt?: number };

export interface ViewerTables {
  viewer_leases: OwnedRow & {
    trace_id: string;
    session_hash: string | null;
    state: Generated<'active' | 'draining' | 'released'>;
    /** Rises with each restart, which tells every server to drop its instance. */
    generation: Generated<number>;
    holders: Json<(LeaseHolder & { pass?: StoredPass })[]>;
    capabilities: Json<{ hash: string; expiresAt: string; pass?: StoredPass }[]>;
    heartbeat_at: Date;
    expires_at: Date;
  };
}
