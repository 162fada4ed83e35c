import type { Generated } from 'kysely';
import type { Quality } from '../../../../schemas/generated/common.js';
import type { Json, OwnedRow, TenantRow } from './rows.js';

export interface TraceTables {
  blobs: TenantRow & { sha256: string; size_bytes: number };
  traces: OwnedRow & {
    filename: string;
    sha256: string;
    size_bytes: number;
    quality: Json<Quality>;
    analysis_version: string;
    build_id: string | null;
  };
  skill_results: TenantRow & {
    trace_sha256: string;
    cache_key: string;
    result: Json<unknown>;
    created_at: Generated<Date>;
  };
}
