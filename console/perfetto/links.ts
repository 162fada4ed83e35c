import type { Spot } from '../../schemas/generated/skills.js';
import { html, type Html } from '../../services/analysis/html/html.js';
import type { View } from '../kit/view.js';

/** With no spot it opens the whole trace. */
export const perfettoLink = (view: View, traceId: string, spot?: Spot): Html =>
  html`<a class="perfetto" href="${view.to(['traces', traceId, 'perfetto'], { ts: spot?.ts, dur: spot?.dur })}">Open in Perfetto</a>`;
