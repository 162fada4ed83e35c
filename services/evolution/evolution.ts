import type { Contribution, Proposal } from '../../schemas/generated/evolution.js';
import type { Actor } from '../access/index.js';
import type { Kinds } from '../runs/index.js';
import { exportProposal, removeContributions } from './contribution.js';
import { curationJob } from './curation.js';
import { createDecisions, type Decisions } from './decisions.js';
import type { Dependencies } from './dependencies.js';
import { gate, gateJob } from './gate.js';
import { createOperations, type Operations } from './operations.js';
import { createReading, type Reading } from './reading.js';
import { reconcileAll } from './reconciliation.js';

export interface Evolution extends Operations, Decisions, Reading {
  gate(actor: Actor, proposalId: string): Promise<Proposal>;
  export(actor: Actor, proposalId: string): Promise<Contribution>;
  reconcileAll(): Promise<void>;
  forgetTenant: (tenantId?: string) => void;
  kinds: Kinds;
}

export const createEvolution = (dependencies: Dependencies): Evolution => ({
  ...createOperations(dependencies),
  ...createDecisions(dependencies),
  ...createReading(dependencies),
  gate: (actor, proposalId) => gate(dependencies, actor, proposalId),
  export: (actor, proposalId) => exportProposal(dependencies, actor, proposalId),
  reconcileAll: () => reconcileAll(dependencies),
  forgetTenant(tenantId) {
    if (!tenantId) return;
    removeContributions(dependencies.config, tenantId).catch((err: unknown) =>
      dependencies.log.error({ err, tenantId }, 'contribution bundles were not removed'),
    );
  },
  kinds: { curation: { job: curationJob(dependencies) }, proposal_gate: { job: gateJob(dependencies) } },
});
