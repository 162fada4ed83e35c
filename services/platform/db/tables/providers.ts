import type { Generated } from 'kysely';
import type { ProviderProfile } from '../../../../schemas/generated/providers.js';
import type { Json, OwnedRow, WorkspaceRow } from './rows.js';

export type ProviderSettings = Pick<
  ProviderProfile,
  'name' | 'category' | 'type' | 'models' | 'connection' | 'tuning' | 'custom'
>;

export interface ProvidersTables {
  providers: OwnedRow & {
    /** The user whose own profile it is. Empty for one that the workspace shares. */
    owner_id: string;
    is_active: Generated<boolean>;
    /** With a mask in the place of each secret. */
    settings: Json<ProviderSettings>;
    sealed_secrets: string;
    secret_version: Generated<number>;
    updated_at: Generated<Date>;
  };
  model_usage: WorkspaceRow & {
    model: string;
    calls: number;
    failures: number;
    input_tokens: number;
    output_tokens: number;
  };
}
