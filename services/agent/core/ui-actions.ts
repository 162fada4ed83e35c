import type { UiAction } from '../../../schemas/generated/agent/results.js';
import type { CitedCell } from '../../analysis/evidence/citations.js';
import type { Claim } from '../../analysis/evidence/claims.js';
import { spotOf } from '../../analysis/evidence/spot.js';
import { fingerprint } from '../../platform/hash.js';

const MAX_PLACES = 3;

function proposal(
  kind: UiAction['kind'],
  title: string,
  reason: string,
  { envelope: { meta } }: CitedCell,
  payload: UiAction['payload'],
): UiAction {
  const source = { evidenceRefId: meta.evidenceRefId, skillId: meta.skillId };
  return {
    schemaVersion: 1,
    id: `ui_${fingerprint([kind, payload]).slice(0, 16)}`,
    kind,
    title,
    reason,
    requiresConfirmation: true,
    source,
    payload,
  };
}

/** Where on the timeline a cited row lies, if its columns say. */
function placeOf(cell: CitedCell, reason: string): UiAction[] {
  const {
    meta: { traceId },
    display,
  } = cell.envelope;
  const spot = spotOf(display.columns, cell.row);
  if (!spot) return [];
  const { ts, dur } = spot;
  return [
    dur
      ? proposal('navigate_range', display.title, reason, cell, {
          startNs: ts,
          endNs: String(BigInt(ts) + BigInt(dur)),
          traceId,
        })
      : proposal('navigate_timeline', display.title, reason, cell, { ts, traceId }),
  ];
}

/** Made from the cells of supported claims, never from what a model says. */
export function uiActionsFor(claims: Claim[]): UiAction[] {
  const cited = claims.flatMap(({ support, references, text }) =>
    support === 'unsupported' ? [] : references.flatMap(({ cell }) => (cell ? [{ cell, text }] : [])),
  );
  const places = [
    ...new Map(
      cited.flatMap(({ cell, text }) => placeOf(cell, text)).map((action) => [action.id, action]),
    ).values(),
  ];
  const first = cited.find(({ cell }) => cell.envelope.meta.sql) ?? cited[0];
  if (!first) return [];
  const {
    meta: { evidenceRefId },
    display: { title },
  } = first.cell.envelope;
  return [
    ...places.slice(0, MAX_PLACES),
    proposal('open_evidence_table', title, first.text, first.cell, {
      artifactId: evidenceRefId,
      evidenceRefId,
    }),
    proposal('pin_evidence', title, first.text, first.cell, { evidenceRefId }),
  ];
}
