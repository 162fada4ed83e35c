// Replaces parts of the page with what the server rendered. No script builds markup from text.
export const FROM_SCRIPT = { 'x-requested-with': 'console' };
export const UNREACHABLE = 'The server could not be reached. Check your connection, and try again.';

const preparations: ((root: Element) => void)[] = [];

/** Calls `prepare` with the page's content now, and with each part that is replaced later. */
export function onEveryPage(prepare: (root: Element) => void): void {
  preparations.push(prepare);
  prepare(document.body);
}

export const element = <Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
): HTMLElementTagNameMap[Tag] => Object.assign(document.createElement(tag), properties);

export const alertSaying = (textContent: string): HTMLElement =>
  element('p', { className: 'note bad notice', role: 'alert', textContent });

export function showProgress(request: XMLHttpRequest, progress: HTMLProgressElement): void {
  request.upload.addEventListener('progress', ({ loaded, total }) => {
    // Once all is sent, the server still has to read it.
    if (loaded < total) progress.value = loaded / total;
    else progress.removeAttribute('value');
  });
}

export function parsePage(markup: string): Document {
  const page = new DOMParser().parseFromString(markup, 'text/html');
  page.querySelectorAll('noscript').forEach((part) => part.remove());
  return page;
}

/** What a refusal's page says. A proxy's own has no such part. */
export const refusalIn = (page: Document, status: number): string =>
  page.querySelector('main [role=alert]')?.textContent ??
  `The server answered with status ${status}. Try again.`;

export function replaceContent(part: Element, source: Element): void {
  part.replaceChildren(...source.childNodes);
  for (const prepare of preparations) prepare(part);
}

export function showPage(page: Document): void {
  document.title = page.title;
  replaceContent(document.querySelector('main') as Element, page.querySelector('main') as Element);
}
