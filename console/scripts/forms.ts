// Sends a form without leaving its page, so that progress shows, and a refusal keeps what was typed.
import {
  alertSaying,
  element,
  FROM_SCRIPT,
  parsePage,
  refusalIn,
  showPage,
  showProgress,
  UNREACHABLE,
} from './page.js';

function send(form: HTMLFormElement, submitter: HTMLElement | null): void {
  const data = new FormData(form, submitter);
  const hasFiles = form.enctype === 'multipart/form-data';
  const progress = element('progress', { ariaLabel: 'Upload' });
  const request = new XMLHttpRequest();

  function settle(refusal?: string): void {
    form.ariaBusy = null;
    submitter?.classList.remove('pressed');
    progress.remove();
    if (refusal) form.append(alertSaying(refusal));
  }

  form.querySelector(':scope > [role=alert]')?.remove();
  form.ariaBusy = 'true';
  submitter?.classList.add('pressed');
  if (hasFiles) form.append(progress);
  showProgress(request, progress);
  request.addEventListener('error', () => settle(UNREACHABLE));
  request.addEventListener('load', () => {
    const next = request.getResponseHeader('location');
    if (next) {
      // The browser may bring this page back as it was left.
      addEventListener('pagehide', () => settle());
      return location.assign(next);
    }
    const page = parsePage(request.responseText);
    if (request.status >= 400) return settle(refusalIn(page, request.status));
    showPage(page);
    document.querySelector<HTMLElement>('main [autofocus], main:not(:has([autofocus]))')?.focus();
  });

  request.open('POST', submitter?.getAttribute('formaction') ?? form.getAttribute('action') ?? '');
  for (const [name, value] of Object.entries(FROM_SCRIPT)) request.setRequestHeader(name, value);
  request.send(hasFiles ? data : new URLSearchParams([...data] as [string, string][]));
}

/** A form or button with `data-leaves`, such as one that answers with a file, is left to the browser. */
export function sendFormsInPlace(): void {
  addEventListener('submit', (event) => {
    const form = event.target as HTMLFormElement;
    const method = event.submitter?.getAttribute('formmethod') ?? form.getAttribute('method');
    if (method !== 'post' || event.submitter?.closest('[data-leaves]')) return;
    event.preventDefault();
    if (form.ariaBusy !== 'true') send(form, event.submitter);
  });
}
