import type { ColumnType, Generated } from 'kysely';
import type {
  OverlayRevision,
  Proposal,
  ProposalGateResult,
  ProposalGateSession,
  ProposalStatus,
  Reconciliation,
} from '../../../../schemas/generated/evolution.js';
import type { Json, OwnedRow, WorkspaceRow } from './rows.js';

/** The part of a proposal that never changes. */
export type ProposalDraft = Pick<
  Proposal,
  | 'change'
  | 'title'
  | 'rationale'
  | 'expectedEffect'
  | 'expectedRegistryFingerprint'
  | 'expectedOverlayGeneration'
  | 'deltas'
  | 'evidence'
>;

export interface EvolutionTables {
  /** One that has been applied is an overlay. */
  evolution_proposals: OwnedRow & {
    idempotency_key: string;
    status: Generated<ProposalStatus>;
    draft: Json<ProposalDraft>;
    /** The hashes of the traces that curation looked at, which the gate may not use. */
    trained_on: Json<string[]>;
    gate_session: ColumnType<ProposalGateSession | null, never, string>;
    gate_result: ColumnType<ProposalGateResult | null, never, string | null>;
    /** Its apply, then its revert. */
    revisions: ColumnType<OverlayRevision[], never, string>;
  };
  /** A workspace's latest. `fence` counts them. */
  evolution_reconciliations: WorkspaceRow & { fence: number; report: Json<Reconciliation> };
}
