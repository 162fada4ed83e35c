// Pages a list that its service gives whole.
import { Type } from 'typebox';
import { formatNumber } from '../../services/analysis/format.js';
import { html, type Content } from '../../services/analysis/html/html.js';
import { linkButton } from './controls.js';
import type { View } from './view.js';

const PER_PAGE = 50;

export const PageNumber = Type.Integer({ minimum: 1, default: 1 });

/** A number past the end gives the last page, since a list can shrink under a link. */
export function numberedPage<Item>(
  view: View,
  all: Item[],
  wanted: number,
): { items: Item[]; pager: Content } {
  const last = Math.max(1, Math.ceil(all.length / PER_PAGE));
  const page = Math.min(wanted, last);
  return {
    items: all.slice((page - 1) * PER_PAGE, page * PER_PAGE),
    pager:
      last > 1 &&
      html`<p class="row pager">${page > 1 && linkButton('Previous', view.here({ page: page - 1 }))}
        ${page < last && linkButton('Next', view.here({ page: page + 1 }))}
        <span class="muted">Page ${page} of ${last}, ${formatNumber(all.length)} in all</span></p>`,
  };
}
