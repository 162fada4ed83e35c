// The gate's checks that need no replay. A stored draft may be older than this code, so none is taken on trust.
import Value from 'typebox/value';
import { Proposal } from '../../schemas/generated/evolution.js';
import { baseIdOf, footingOf, type Standing } from './overlays.js';
import { noteOn } from './signals.js';

const MAX = { proposalBytes: 512 * 1024, overlays: 32 };

/** In order. Each gives the reason why a proposal fails, if it does. */
export const CHECKS: Record<string, (proposal: Proposal, standing: Standing) => string | false> = {
  schema: (proposal) => !Value.Check(Proposal, JSON.parse(JSON.stringify(proposal))) && 'proposal_malformed',

  containment: ({ change, deltas }) =>
    (deltas.length !== 1 || deltas[0]?.targetId !== baseIdOf(change)) && 'target_outside_delta',

  prompt_injection: ({ change }) =>
    change.kind === 'skill_note' &&
    change.content !== noteOn(change.skillId, change.followUp).content &&
    'note_holds_foreign_text',

  size: (proposal, { generation }) =>
    (Buffer.byteLength(JSON.stringify(proposal)) > MAX.proposalBytes && 'proposal_too_large') ||
    (generation.changes.length >= MAX.overlays && 'too_many_overlays'),

  semantic_preservation: ({ change }, { generation }) =>
    generation.changes.some(
      ({ id, kind }) => id === change.id && (kind === 'retire_injection' || kind === change.kind),
    ) && 'overlay_conflict',

  optimistic_concurrency: ({ expectedOverlayGeneration }, { generation }) =>
    expectedOverlayGeneration !== generation.id && 'base_changed',

  static_validation({ change, deltas }, standing) {
    const footing = footingOf(change, standing);
    if (footing.relation) return `base_${footing.relation}`;
    return footing.hash !== deltas[0]?.baseContentHash && 'base_changed';
  },
};
