// The slow tail in words, and on a page.
import type { SlowTail } from '../../../schemas/generated/batches.js';
import type { Cause } from '../../../schemas/generated/gates/gates.js';
import { counted, formatValue } from '../../analysis/format.js';
import type { SpotLink } from '../../analysis/html/evidence-tables.js';
import { html, type Content } from '../../analysis/html/html.js';
import { list, section } from '../../analysis/html/page.js';
import { describeCause } from '../../gates/core/index.js';

const SIDES = { runs: 'slow traces that were profiled', baseline: "the others'" };

export const describeTailCause = (cause: Cause): string => describeCause(cause, undefined, SIDES);

export function describeTail({ label, unit, basis, slow, usual, causes, slowerAlike }: SlowTail): string {
  const who = {
    cluster: `the slowest cluster's ${counted(slow.count, 'trace')}`,
    outliers: `the ${counted(slow.count, 'slow outlier')}`,
    slowest: `the slowest ${counted(slow.count, 'trace')}`,
  }[basis];
  const sides = `${label} has a median of ${formatValue(slow.p50, unit)} in ${who}, and of ${formatValue(usual.p50, unit)} in ${counted(usual.count, 'other')}.`;
  const profiled = `In profiles of ${slow.profiledOrdinals.length} slow traces and ${usual.profiledOrdinals.length} others`;
  if (causes.length > 0) return `${sides} ${profiled}, the slow ones differ in this:`;
  if (!slowerAlike) return `${sides} ${profiled}, no slice sets the slow ones apart beyond noise.`;
  const [app, system] = [slowerAlike.appPct, slowerAlike.systemPct].map(Math.round);
  return `${sides} ${profiled}, everything is slower alike: the app's slices by ${app}%, and the system's by ${system}%. That points to the device.`;
}

/** `link` leads to where a cause can be seen. */
export function tailSection(tail: SlowTail | undefined, link?: SpotLink): Content {
  const row = (cause: Cause): Content => {
    const { traceId, ts = '', dur = '' } = cause.location ?? {};
    // A slice that never ends has no length.
    return html`${describeTailCause(cause)} ${traceId && link?.({ ts, dur: /^\d+$/.exec(dur)?.[0] }, traceId)}`;
  };
  return (
    tail && section('The slowest traces', [html`<p>${describeTail(tail)}</p>`, list(tail.causes.map(row))])
  );
}
