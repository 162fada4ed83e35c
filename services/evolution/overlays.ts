// An overlay's state is worked out from today's Skills whenever it is read, so it is never stale.
import type { Change, Overlay, OverlayRevision } from '../../schemas/generated/evolution.js';
import type { Actor } from '../access/index.js';
import type { Generation, Strategies } from '../agent/core/index.js';
import type { Guidance } from '../agent/index.js';
import type { Catalog } from '../analysis/skills/catalog.js';
import { requiredInputs } from '../analysis/skills/intent.js';
import type { Config } from '../platform/config.js';
import type { Database, Tx } from '../platform/db/database.js';
import { fingerprint, sha256 } from '../platform/hash.js';
import { VERSION } from '../platform/package-info.js';
import { REVISION_AT, type ProposalRow } from './proposals.js';

/** What overlays lie on. */
export interface Base {
  catalog: Catalog;
  strategies: Strategies;
}

export interface Standing extends Base {
  overlays: Overlay[];
  generation: Generation;
  /** The text of each strategy and applied note, by id. */
  advice: Map<string, string>;
}

export interface Overlays {
  inForce(actor: Actor, catalog: Catalog, guidance: Guidance): Promise<Generation>;
}

type Action = Pick<OverlayRevision, 'scope' | 'actionId' | 'actor' | 'createdAt'>;
type Published = Omit<ProposalRow, 'revisions'> & { revisions: Action[] };
type Ground = Pick<Standing, 'catalog' | 'advice'>;

export const baseIdOf = (change: Change): string =>
  change.kind === 'skill_note' ? change.skillId : change.id;

/** The hash of all that a change relies on, or else why it cannot stand. */
export function footingOf(
  change: Change,
  { catalog, advice }: Ground,
):
  | { hash: string; relation?: undefined }
  | { relation: 'absorbed' | 'missing' | 'incompatible'; reason: string } {
  if (change.kind === 'retire_injection') {
    const text = advice.get(change.id);
    return text
      ? { hash: sha256(text) }
      : { relation: 'absorbed', reason: `${change.id} is no longer given.` };
  }
  const { skillId, followUp } = change;
  const ids = followUp ? [skillId, followUp] : [skillId];
  const gone = ids.find((id) => !catalog.has(id));
  if (gone) return { relation: 'missing', reason: `There is no longer a Skill ${gone}.` };
  const [input] = followUp ? requiredInputs(catalog.get(followUp)) : [];
  if (input) return { relation: 'incompatible', reason: `${followUp} now needs the input ${input}.` };
  return { hash: fingerprint(ids.map((id) => catalog.fingerprint(catalog.get(id)))) };
}

function toOverlay(
  { id, status, draft, gate_result }: Published,
  { scope, actionId, actor, createdAt }: Action,
  ground: Ground,
  isOn: boolean,
): Overlay {
  const { change } = draft;
  const footing = footingOf(change, ground);
  const baseContentFingerprint = draft.deltas[0]?.baseContentHash ?? '';
  const isBroken = footing.relation === 'missing' || footing.relation === 'incompatible';
  const onItsBase = isBroken ? 'quarantined' : footing.relation ? 'obsolete' : 'active';
  const activationState = status === 'reverted' || !isOn ? 'disabled' : onItsBase;
  const isNote = change.kind === 'skill_note';
  return {
    schemaVersion: 1,
    entryId: `entry-${id.slice(-36)}`,
    overlayId: overlayIdOf(id),
    overlayKind: isNote ? 'skill_note' : 'strategy_delta',
    scope,
    change,
    actionId,
    createdAt,
    activationState,
    proposalId: id,
    proposalRevision: REVISION_AT[status],
    artifactContentHash: fingerprint(change),
    actionState: 'committed',
    ...(footing.relation
      ? { baseRelation: footing.relation, validationReason: footing.reason }
      : { baseRelation: footing.hash === baseContentFingerprint ? 'unchanged' : 'changed' }),
    validationState: isBroken ? 'failed' : 'passed',
    effectiveEnabled: activationState === 'active',
    userDisabled: status === 'reverted',
    provenance: {
      gateVerdict: gate_result?.overallVerdict ?? 'not_run',
      derivedFrom: {
        baseKind: isNote ? 'skill' : 'strategy',
        baseId: baseIdOf(change),
        baseContentFingerprint,
      },
      producedUnder: {
        skillRegistryFingerprint: draft.expectedRegistryFingerprint,
        overlayGeneration: draft.expectedOverlayGeneration,
      },
      actor,
    },
  };
}

export const overlayIdOf = (proposalId: string): string => `overlay-${proposalId.slice(-36)}`;

export const generationOf = (catalog: Catalog, changes: Change[]): Generation => ({
  id: fingerprint([VERSION, catalog.wholeFingerprint(), changes]),
  changes,
});

export const publishedRows = (tx: Tx): Promise<ProposalRow[]> =>
  tx
    .selectFrom('evolution_proposals')
    .selectAll()
    .where('status', 'in', ['applied', 'reverted'])
    .orderBy('created_at')
    .orderBy('id')
    .execute();

export function standingOn(rows: Published[], base: Base, { evolution }: Config): Standing {
  const advice = new Map([...base.strategies].map(([id, { text }]) => [id, text]));
  for (const { status, draft } of rows) {
    if (status === 'applied' && draft.change.kind === 'skill_note')
      advice.set(draft.change.id, draft.change.content);
  }
  const overlays = rows.flatMap((row) =>
    row.revisions
      .slice(0, 1)
      .map((applied) => toOverlay(row, applied, { ...base, advice }, evolution.enabled)),
  );
  const changes = overlays.filter(({ effectiveEnabled }) => effectiveEnabled).map(({ change }) => change);
  return { ...base, advice, overlays, generation: generationOf(base.catalog, changes) };
}

export const standingOf = async (tx: Tx, base: Base, config: Config): Promise<Standing> =>
  standingOn(await publishedRows(tx), base, config);

export const createOverlays = ({ config, db }: { config: Config; db: Database }): Overlays => ({
  async inForce(actor, catalog, guidance) {
    const rows = config.evolution.enabled ? await db.scoped(actor, publishedRows) : [];
    if (rows.length === 0) return generationOf(catalog, []);
    return standingOn(rows, { catalog, strategies: await guidance.strategies() }, config).generation;
  },
});
