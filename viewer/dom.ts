import { html, type Content } from '../services/analysis/html/html.js';
import { say } from './words.js';

export type Child = Node | string | false | undefined | Child[];

function nodesOf(child: Child): (Node | string)[] {
  if (Array.isArray(child)) return child.flatMap(nodesOf);
  return child === false || child === undefined ? [] : [child];
}

/** Strings among the children are text, whatever they hold. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  for (const node of nodesOf(children)) made.append(node);
  return made;
}

export const muted = (...children: Child[]): HTMLElement => element('p', { className: 'muted' }, children);

/** Something that the report code drew. It escapes all text, and speaks English. */
export function drawn(content: Content): HTMLElement {
  const holder = element('div', { className: 'drawn', innerHTML: html`${content}`.markup });
  for (const { lastChild: words } of holder.querySelectorAll('.legend span, section > p.muted, th'))
    if (words instanceof Text) words.data = say(words.data);
  return holder;
}

/** Its content is made when it is first opened. */
export function fold(summary: Child, content: () => Child, open = false): HTMLElement {
  const details = element('details', { open }, element('summary', {}, summary));
  const fill = (): void => {
    if (details.open && details.childElementCount === 1) details.append(element('div', {}, content()));
  };
  details.addEventListener('toggle', fill);
  fill();
  return details;
}

/** Fills `holder` a page at a time. Returns the button that adds the next page. */
export function paged(
  holder: HTMLElement,
  { total, size }: { total: number; size: number },
  render: (start: number, end: number) => Child,
): HTMLElement {
  let shown = 0;
  const button = element('button', { type: 'button', className: 'more' });
  function showMore(): void {
    const end = Math.min(total, shown + size);
    for (const node of nodesOf(render(shown, end))) holder.append(node);
    shown = end;
    Object.assign(button, {
      hidden: shown >= total,
      textContent: say('Show more ({0} left)', total - shown),
    });
  }
  button.addEventListener('click', showMore);
  showMore();
  return button;
}
