// What a page needs for console/scripts/perfetto.ts to hand a trace to Perfetto's UI.
import { formatNumber, formatValue } from '../../analysis/format.js';
import { html, type Html } from '../../analysis/html/html.js';
import type { DeepLink } from './deep-link.js';

export function describeLink({ slice, offsetMs }: DeepLink): string {
  if (offsetMs === undefined) return 'Perfetto will show the whole trace.';
  const time = `${formatNumber(offsetMs)} ms into the trace`;
  if (!slice) return `Perfetto will zoom to ${time}.`;
  const length = slice.ms === undefined ? 'which never ends' : formatValue(slice.ms, 'ms');
  return `Perfetto will zoom to ${time}, and select ${slice.name} (${length}).`;
}

/** `file` is where this page can fetch the trace. */
export const handOver = (link: DeepLink, trace: { file: string; filename: string }): Html =>
  html`<div data-hand-over="${link.url}" data-file="${trace.file}" data-filename="${trace.filename}">
    <p>${describeLink(link)}</p>
    <p class="scripted"><button type="button" class="button primary" autofocus>Open in Perfetto</button></p>
    <p role="status"></p>
    <p class="muted">It opens ${new URL(link.url).host} in a new tab. The trace goes to that tab, and to no other server.</p>
    <noscript><p class="note wait">Perfetto needs scripts. Allow them, or download the trace and open it there yourself.</p></noscript>
  </div>`;
