import type { Cause } from '../../schemas/generated/gates/gates.js';
import type { Spot } from '../../schemas/generated/skills.js';
import { downloadTrace } from '../../schemas/generated/traces.js';
import type { SpotLink } from '../../services/analysis/html/evidence-tables.js';
import { html, type Content } from '../../services/analysis/html/html.js';
import type { View } from '../kit/view.js';

/** With no spot it opens the whole trace. */
export const perfettoLink = (view: View, traceId: string, spot?: Spot, style = ''): Content =>
  view.may(downloadTrace) &&
  html`<a class="perfetto ${style}" href="${view.to(['traces', traceId, 'perfetto'], { ts: spot?.ts, dur: spot?.dur })}" aria-label="Open in Perfetto">Open<span> in Perfetto</span></a>`;

export const spotLinks =
  (view: View, traceId: string): SpotLink =>
  (spot, own = traceId) =>
    perfettoLink(view, own, spot);

/** A slice that never ends has no length. */
export const causeLinks =
  (view: View) =>
  ({ location }: Cause): Content =>
    location &&
    perfettoLink(view, location.traceId, { ts: location.ts, dur: /^\d+$/.exec(location.dur)?.[0] });
