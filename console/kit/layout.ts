// What surrounds every page.
import { html, type Content, type Html } from '../../services/analysis/html/html.js';
import { VERSION } from '../../services/platform/package-info.js';
import { button } from './controls.js';
import { homeLink, SECTIONS, type Section } from './sections.js';
import type { View } from './view.js';

const REFRESH_SECONDS = 3;

/** The reports' own, as one of a frame's `scripts`. */
export const FLAME_SCRIPT = '../../viewer/flame-graph';

export interface Frame {
  title: string;
  section?: Section;
  /** Files of console/scripts, without their ending, that this page needs beside the common one. */
  scripts?: string[];
  /** Work is under way, so the page renews itself. A part that is `live` does so without a reload. */
  isBusy?: boolean;
}

function navigation(view: View, current?: Section): Html {
  const links = Object.entries(SECTIONS).map(
    ([name, { path, operations }]) =>
      operations.some(view.may) &&
      html`<a href="${view.to(path)}" ${name === current && html`aria-current="page"`}>${name}</a>`,
  );
  return html`<nav aria-label="Sections">${links}</nav>`;
}

function account(view: View, isLocal?: boolean): Html {
  const { name, workspaceName, isOutsider } = view.visitor ?? {};
  return html`<div class="account">
    <a href="${isOutsider ? view.at('/workspaces') : view.to(['workspaces'])}" title="Switch workspace"><span class="unseen">Switch workspace from </span>${workspaceName}</a>
    ${!isLocal && [html`<span class="muted">${name}</span>`, view.form({ action: view.at('/sign-out'), isInline: true }, button('Sign out', 'quiet'))]}
  </div>`;
}

export function layout(
  view: View,
  frame: Frame & { notice?: string; isLocal?: boolean },
  body: Content,
): Html {
  const { title, section, scripts = [], isBusy, notice, isLocal } = frame;
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title} · Tracehound</title>
        <link rel="icon" href="${view.at('/assets/icon.svg')}" />
        <link rel="stylesheet" href="${view.at('/assets/console.css')}" />
        ${['console', ...scripts].map((name) => html`<script type="module" src="${view.at(`/assets/console/scripts/${name}.js`)}"></script>`)}
        ${isBusy && html`<noscript><meta http-equiv="refresh" content="${REFRESH_SECONDS}" /></noscript>`}
      </head>
      <body>
        <header class="top">
          <a class="skip" href="#content">Skip to the content</a>
          <a class="brand" href="${homeLink(view)}"><img src="${view.at('/assets/icon.svg')}" alt="" width="22" height="22" />Tracehound</a>
          ${view.visitor && [navigation(view, section), account(view, isLocal)]}
        </header>
        <main id="content" tabindex="-1">${notice && html`<p class="note good notice" role="status">${notice}</p>`}${body}</main>
        <footer>Tracehound ${VERSION} · <a href="${view.at('/docs')}">API</a></footer>
      </body>
    </html>`;
}
