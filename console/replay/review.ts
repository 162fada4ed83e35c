// What a prepared replay holds, to be looked over before it is sent.
import type { ReplayPreview } from '../../schemas/generated/replay/replay.js';
import { formatNumber } from '../../services/analysis/format.js';
import { html, type Content } from '../../services/analysis/html/html.js';
import { cards, section } from '../../services/analysis/html/page.js';
import { button, hidden, linkButton } from '../kit/controls.js';
import { byteSize, copyable, when } from '../kit/parts.js';
import type { View } from '../kit/view.js';
import { leaks } from './leaks.js';

const REASONS: Record<string, string> = {
  outside_scope: 'of another session',
  excluded_record: 'ticked',
  excluded_category: 'of a ticked category',
  linked_record_excluded: 'linked to one that is out',
  evidence_not_included: 'resting on one that is out',
};

export function review(view: View, preview: ReplayPreview): Content {
  const { id, inventory, inventory_sha256, zip_bytes, zip_sha256, expires_at } = preview;
  const { included_records, excluded_records, exclusion_reasons } = inventory.selection_summary;
  const reasons = Object.entries(exclusion_reasons).map(
    ([reason, count]) => `${count} ${REASONS[reason] ?? reason}`,
  );
  const page = ['runs', inventory.run_id, 'replay'];
  const held = ['replay', 'previews', id];
  return [
    cards([
      { label: 'Records kept', value: formatNumber(included_records) },
      { label: 'Left out', value: formatNumber(excluded_records), detail: reasons.join(', ') },
      { label: 'ZIP', value: byteSize(zip_bytes), detail: 'with no trace in it' },
    ]),
    section('1. Review it', [
      leaks(view, preview),
      html`<div class="row after"><a class="button primary" href="${view.toApi([...held, 'files', 'en', 'index.html'])}" target="_blank">Open the preview</a>
        ${linkButton('Change what is left out', view.to(page, { change: true }))}</div>`,
    ]),
    section('2. Send it', [
      html`<p>${linkButton('Download the ZIP', view.toApi([...held, 'download'], { inventory: inventory_sha256 }))}</p>
        <p class="muted">It is not signed, so send this command by another channel. It checks the ZIP against its hash.</p>`,
      copyable(`tracehound replay verify agentprovenance-replay.zip --sha256 ${zip_sha256}`),
    ]),
    view.form({ action: view.to([...page, 'discard']), isInline: true }, [
      hidden('preview', id),
      html`<p class="muted">The preview expires ${when(expires_at)}. ${button('Discard it now', 'plain')}</p>`,
    ]),
  ];
}
