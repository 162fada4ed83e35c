// Parts that many pages have. Cards, tables, notes and charts are the reports' own, in services/analysis/html.
import type { RunStatus } from '../../schemas/generated/runs.js';
import { html, Html, type Content } from '../../services/analysis/html/html.js';
import type { Tone } from '../../services/analysis/html/page.js';
import { linkButton } from './controls.js';
import type { View } from './view.js';

export const link = (text: Content, href: string): Html => html`<a href="${href}">${text}</a>`;

export const badge = (tone: Tone, text: string): Html => html`<span class="badge ${tone}">${text}</span>`;

const TONES: Record<RunStatus, Tone> = {
  queued: 'idle',
  running: 'main',
  completed: 'good',
  partial: 'wait',
  failed: 'bad',
  cancelled: 'idle',
};

export const statusBadge = (status: RunStatus): Html => badge(TONES[status], status);

/** The script shows it as the time since, in the reader's zone. */
export function when(time: number | string): Html {
  const iso = new Date(time).toISOString();
  return html`<time datetime="${iso}">${iso.slice(0, 16).replace('T', ' ')} UTC</time>`;
}

export function byteSize(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log10(bytes || 1) / 3));
  return `${Number((bytes / 1000 ** power).toPrecision(3))} ${['bytes', 'kB', 'MB', 'GB'][power]}`;
}

/** A page's title, with the way back above it and what can be done beside it. */
export const title = (
  text: Content,
  around: { above?: Content; below?: Content; actions?: Content } = {},
): Html =>
  html`<div class="title"><div>${around.above && html`<p class="muted">${around.above}</p>`}<h1>${text}</h1>
    ${around.below && html`<p class="muted">${around.below}</p>`}</div><div class="row">${around.actions}</div></div>`;

/** A report's body under a page's own title, with each heading a level lower. Text is escaped, so only our tags match. */
export const belowTitle = (report: Content): Html =>
  new Html(
    html`<div class="result">${report}</div>`.markup.replaceAll(
      /(?<=<\/?h)[1-5]\b/g,
      (level) => `${Number(level) + 1}`,
    ),
  );

export const tabs = (label: string, items: { text: string; href: string; isCurrent: boolean }[]): Html =>
  html`<nav class="tabs" aria-label="${label}">${items.map(({ text, href, isCurrent }) => html`<a href="${href}" ${isCurrent && html`aria-current="page"`}>${text}</a>`)}</nav>`;

/** Says what is missing, and how to get some. */
export const empty = (what: string, advice: Content, actions?: Content): Html =>
  html`<div class="empty"><p><b>${what}</b></p><p class="muted">${advice}</p>${actions && html`<div class="row">${actions}</div>`}</div>`;

/** The script adds a button that copies it. */
export const copyable = (text: string): Html =>
  html`<div class="copyable"><pre tabindex="0">${text}</pre></div>`;

export const olderLink = (view: View, cursor: string | undefined): Content =>
  cursor && html`<p>${linkButton('Older', view.here({ cursor }))}</p>`;

export const working = (text: Content): Html => html`<p class="working" role="status">${text}</p>`;

/** A page has one at most. The script renews it until the page no longer has one, and then shows that page. */
export const live = (content: Content): Html => html`<div data-live>${content}</div>`;

/** Stands in for a page that is slow to make. The script fetches `href` and shows that page in place of this one. */
export const deferred = (href: string, text: string): Html =>
  html`<div data-load="${href}"><div class="scripted">${working(text)}</div><noscript><p>${linkButton('Show it', href, 'primary')}</p></noscript></div>`;
