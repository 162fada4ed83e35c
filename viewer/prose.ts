// The little of Markdown that answers use. Links, images and HTML stay text.
import { element, type Child } from './dom.js';
import type { Replay } from './replay.js';
import { citationLink, longText } from './text.js';

/** A citation, bold text or code. */
const INLINE =
  /(?<!\\)\[(ev_\w{1,64}):(\d{1,7}):([^\]\n]{1,200})]|\*\*([^*\n]{1,500})\*\*|`([^`\n]{1,500})`/g;
const FENCE = /^ *```.*\n?/m;
const HEADING = /^#{1,6} (.+)/;
const ITEM = /^( {0,12})([-*]|\d{1,3}\.) (.*)/;

function inline(replay: Replay, text: string): Child[] {
  const parts: Child[] = [];
  let copied = 0;
  for (const match of text.matchAll(INLINE)) {
    const [whole, evidenceId, row, column = '', bold, code] = match;
    parts.push(text.slice(copied, match.index));
    if (evidenceId) parts.push(citationLink(replay, { evidenceId, row: Number(row), column }, column));
    else parts.push(bold ? element('b', {}, inline(replay, bold)) : element('code', {}, code));
    copied = match.index + whole.length;
  }
  return [...parts, text.slice(copied)];
}

function line(replay: Replay, text: string): HTMLElement {
  const [, heading] = HEADING.exec(text) ?? [];
  if (heading) return element('h3', {}, inline(replay, heading));
  const [, indent = '', marker, content = ''] = ITEM.exec(text) ?? [];
  if (!marker) return element('div', { className: text.trim() ? '' : 'blank' }, inline(replay, text));
  const item = element(
    'div',
    { className: 'item' },
    element('span', {}, marker.length > 1 ? marker : indent ? '◦' : '•'),
    element('span', {}, inline(replay, content)),
  );
  item.style.marginLeft = `${indent.length * 0.6}em`;
  return item;
}

/** What a person or a model wrote, with each citation as a link to its cell. */
export const prose = (replay: Replay, text: string): Child =>
  longText('prose', text.trim(), (page) =>
    page.split(FENCE).map((part, index) => {
      const content = part.trimEnd();
      if (index % 2 === 1) return element('div', { className: 'code' }, content);
      return content !== '' && content.split(/\r?\n/).map((one) => line(replay, one));
    }),
  );
