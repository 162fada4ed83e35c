import { VERSION } from '../../platform/package-info.js';
import { formatNumber } from '../format.js';
import { html, Html, type Content } from './html.js';
import { STYLE } from './style.js';

const LONG_TEXT = 40;

/** A page runs no script and loads nothing, even if escaping were to fail. */
export const CONTENT_SECURITY_POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";

/** The colours that style.ts defines. */
export type Tone = 'main' | 'second' | 'third' | 'wait' | 'bad' | 'good' | 'idle';

/** Code of our own, with a policy that names it by its hash. */
export interface Script {
  source: string;
  policy: string;
}

/** Puts a page's own English in its reader's language. */
export type Say = (english: string) => string;
export const asItIs: Say = (text) => text;

export const page = (title: string, body: Content, script?: Script, language = 'en'): string =>
  html`<!doctype html>
    <html lang="${language}">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content="${script?.policy ?? CONTENT_SECURITY_POLICY}" />
        <link rel="icon" href="data:," />
        <title>${title}</title>
        ${new Html(`<style>${STYLE}</style>`)}
      </head>
      <body>
        <main>${body}</main>
        <footer>${language === 'en' && 'Made by '}Tracehound ${VERSION}</footer>${script && new Html(`<script type="module">${script.source}</script>`)}
      </body>
    </html>`.markup;

export const messagePage = (title: string, message: string): string =>
  page(title, html`<h1>${title}</h1><p>${message}</p>`);

/** An answer's first sentence, and the rest. */
export function splitAnswer(answer: string): [headline: string, rest: string] {
  const [headline = '', ...rest] = answer.split(/(?<=\.) /);
  return [headline, rest.join(' ')];
}

/** What the page is, then the answer, whose first sentence is the headline. */
export function heading(kind: string, answer: string, context: (string | undefined)[]): Html {
  const [headline, rest] = splitAnswer(answer);
  return html`<header><p class="muted">${kind}</p><h1>${headline}</h1>${rest && html`<p>${rest}</p>`}
    <p class="muted">${context.filter(Boolean).join(' · ')}</p></header>`;
}

/** Left out when it has no content. */
export function section(title: string, content: Content, intro?: string): Content {
  if (!html`${content}`.markup) return undefined;
  return html`<section><h2>${title}</h2>${intro && html`<p class="muted">${intro}</p>`}${content}</section>`;
}

export const cards = (items: { label: string; value: Content; detail?: string }[]): Content =>
  items.length > 0 &&
  html`<div class="cards">${items.map(({ label, value, detail }) => html`<div class="card"><span class="muted">${label}</span><b>${value}</b><span class="muted">${detail}</span></div>`)}</div>`;

export const list = (items: Content[]): Content =>
  items.length > 0 && html`<ul>${items.map((item) => html`<li>${item}</li>`)}</ul>`;

export const note = (tone: Tone, text: Content, items: string[] = []): Html =>
  html`<div class="note ${tone}"><p>${text}</p>${items.length > 0 && html`<div class="muted">${list(items)}</div>`}</div>`;

export const toned = (tone: Tone, text: string): Html => html`<span class="toned ${tone}">${text}</span>`;

export const folded = (summary: Content, content: Content): Html =>
  html`<details><summary>${summary}</summary>${content}</details>`;

/** Columns of numbers are aligned right, as are those from `firstFigure` on. */
export function table(headings: string[], rows: Content[][], firstFigure = headings.length): Html {
  const isFigure = headings.map(
    (_heading, index) => index >= firstFigure || rows.some((row) => typeof row[index] === 'number'),
  );
  const classOf = (value: Content, index: number): string =>
    isFigure[index] ? 'number' : typeof value === 'string' && value.length > LONG_TEXT ? 'long' : '';
  const cell = (value: Content, index: number): Html =>
    html`<td class="${classOf(value, index)}">${typeof value === 'number' ? formatNumber(value) : (value ?? '–')}</td>`;
  return html`<div class="scroll" tabindex="0"><table>
    <thead><tr>${headings.map((text, index) => html`<th class="${classOf('', index)}">${text}</th>`)}</tr></thead>
    <tbody>${rows.map((row) => html`<tr>${row.map(cell)}</tr>`)}</tbody>
  </table></div>`;
}
