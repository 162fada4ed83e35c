// The fields and buttons of forms. Each field is inside its label, so it needs no id.
import { html, type Content, type Html } from '../../services/analysis/html/html.js';
import type { View } from './view.js';

type Attributes = Record<string, string | number | boolean | undefined>;
export type Emphasis = 'primary' | 'plain' | 'quiet' | 'danger';

/** The names are ours. A value of false or undefined leaves its attribute out. */
const attributes = (given: Attributes): Content =>
  Object.entries(given).map(
    ([name, value]) =>
      value !== undefined && value !== false && html` ${name}="${value === true ? '' : value}"`,
  );

const labelled = (label: string, control: Html, hint?: Content): Html =>
  html`<label class="field"><span>${label}</span>${control}${hint && html`<small class="muted">${hint}</small>`}</label>`;

export const input = (label: string, given: Attributes & { name: string }, hint?: Content): Html =>
  labelled(label, html`<input${attributes(given)} />`, hint);

export const textArea = (
  label: string,
  { value, ...given }: Attributes & { name: string },
  hint?: Content,
): Html => labelled(label, html`<textarea${attributes(given)}>${String(value ?? '')}</textarea>`, hint);

export function select(
  label: string,
  { value: chosen, ...given }: Attributes & { name: string },
  options: (string | [value: string, text: string])[],
  hint?: Content,
): Html {
  const items = options
    .map((option) => (typeof option === 'string' ? [option, option] : option))
    .map(
      ([value, text]) => html`<option${attributes({ value, selected: value === chosen })}>${text}</option>`,
    );
  return labelled(label, html`<select${attributes(given)}>${items}</select>`, hint);
}

export const checkbox = (label: Content, given: Attributes & { name: string }): Html =>
  html`<label class="choice"><input${attributes({ type: 'checkbox', ...given })} /><span>${label}</span></label>`;

export const hidden = (name: string, value: string | undefined): Content =>
  value !== undefined && html`<input type="hidden" name="${name}" value="${value}" />`;

export const button = (text: Content, emphasis: Emphasis = 'primary', given: Attributes = {}): Html =>
  html`<button class="button ${emphasis}"${attributes(given)}>${text}</button>`;

export const linkButton = (text: Content, href: string, emphasis: Emphasis = 'plain'): Html =>
  html`<a class="button ${emphasis}" href="${href}">${text}</a>`;

/** A form that only changes what its page shows. */
export const filters = (action: string, content: Content): Html =>
  html`<form method="get" action="${action}" class="row filters">${content}</form>`;

/** Keeps a form folded until it is asked for. */
export const revealing = (text: Content, content: Content): Html =>
  html`<details class="reveal"><summary class="button plain">${text}</summary><div>${content}</div></details>`;

/** What cannot be undone takes a second step, which says what will happen. */
export const confirming = (
  view: View,
  path: string[],
  text: Content,
  warning: Content,
  yes: string,
  emphasis: Emphasis = 'danger',
): Html =>
  revealing(text, view.form({ action: view.to(path) }, [html`<p>${warning}</p>`, button(yes, emphasis)]));
