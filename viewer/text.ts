import { isKept } from '../services/replay/core/format.js';
import { element, paged, type Child } from './dom.js';
import type { Replay } from './replay.js';
import { say } from './words.js';

const PAGE_LENGTH = 1 << 16;

export interface Citation {
  evidenceId: string;
  row?: number;
  column?: string;
}

export function citationIn(hash: string): Citation | undefined {
  const query = new URLSearchParams(hash.slice(1));
  const [evidenceId, row, column] = [
    query.get('evidence'),
    query.get('row'),
    query.get('column') ?? undefined,
  ];
  return evidenceId ? { evidenceId, row: row === null ? undefined : Number(row), column } : undefined;
}

export function citationLink(
  replay: Replay,
  { evidenceId, row, column = '' }: Citation,
  text: string,
): HTMLElement {
  const target = replay.evidence.get(evidenceId);
  const query = new URLSearchParams({
    evidence: evidenceId,
    ...(row !== undefined && { row: String(row), column }),
  });
  const names = [
    target && isKept(target) ? target.label : evidenceId,
    row !== undefined && say('row {0}, {1}', row, column),
  ];
  const title = say('Evidence: {0}', names.filter(Boolean).join(' · '));
  return element('a', { className: 'cite', href: `#${query.toString()}`, title }, text);
}

/** Long text comes a page at a time. */
export function longText(className: string, text: string, render = (page: string): Child => page): Child {
  const holder = element('div', { className });
  return [
    holder,
    paged(holder, { total: text.length, size: PAGE_LENGTH }, (start, end) => render(text.slice(start, end))),
  ];
}

/** Strings keep their line breaks, which JSON would spell as escapes. */
export function structured(json: string): Child {
  const value: unknown = JSON.parse(json);
  const spelt = (part: unknown): string =>
    typeof part === 'string' ? part : JSON.stringify(part, null, JSON.stringify(part).length > 100 ? 2 : 0);
  if (typeof value !== 'object' || value === null || Array.isArray(value))
    return longText('code', spelt(value));
  const fields = Object.entries(value).map(([name, part]) => [
    element('dt', {}, name),
    element('dd', {}, longText('code', spelt(part))),
  ]);
  return element('dl', {}, fields);
}
