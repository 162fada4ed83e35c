// Sends chosen or dropped traces one at a time, each with its own progress and its own outcome.
import {
  element,
  FROM_SCRIPT,
  onEveryPage,
  parsePage,
  refusalIn,
  showProgress,
  UNREACHABLE,
} from './page.js';

/** Gives the address of the trace's page, or nothing if the file was refused. */
function send(form: HTMLFormElement, file: File, row: HTMLElement): Promise<string | undefined> {
  const data = new FormData(form);
  data.set('file', file);
  const request = new XMLHttpRequest();
  showProgress(request, row.querySelector('progress') as HTMLProgressElement);
  request.open('POST', form.action);
  for (const [name, value] of Object.entries(FROM_SCRIPT)) request.setRequestHeader(name, value);
  request.send(data);
  return new Promise((resolve) =>
    request.addEventListener('loadend', () => {
      const href = request.getResponseHeader('location') ?? undefined;
      const refusal = request.status
        ? refusalIn(parsePage(request.responseText), request.status)
        : UNREACHABLE;
      row.replaceChildren(
        href ? element('a', { href, textContent: file.name }) : element('span', { textContent: file.name }),
        href
          ? element('span', { className: 'toned good', textContent: 'Uploaded' })
          : element('span', { className: 'toned bad', role: 'alert', textContent: refusal }),
      );
      resolve(href);
    }),
  );
}

function enhance(zone: Element): void {
  const form = zone.querySelector('form') as HTMLFormElement;
  const picker = form.querySelector('[type=file]') as HTMLInputElement;
  const rows = zone.appendChild(element('ul', { ariaLive: 'polite' }));
  const warn = (event: Event): void => event.preventDefault();
  const outcomes: Promise<string | undefined>[] = [];

  async function upload(files: File[]): Promise<void> {
    if (files.length === 0) return;
    addEventListener('beforeunload', warn);
    for (const file of files) {
      const row = rows.appendChild(element('li', {}));
      row.append(
        element('span', { textContent: file.name }),
        element('progress', { value: 0, ariaLabel: file.name }),
      );
      outcomes.push(Promise.resolve(outcomes.at(-1)).then(() => send(form, file, row)));
    }
    picker.value = '';
    const pages = await Promise.all(outcomes);
    // More were added meanwhile.
    if (pages.length < outcomes.length) return;
    removeEventListener('beforeunload', warn);
    outcomes.length = 0;
    if (pages.every(Boolean)) location.assign((pages.length === 1 && pages[0]) || form.action);
    else if (pages.some(Boolean))
      rows
        .appendChild(element('li', {}))
        .append(element('a', { href: form.action, textContent: 'Show the new traces in the list' }));
  }

  form.querySelector('button')?.remove();
  picker.addEventListener('change', () => void upload([...(picker.files ?? [])]));
  // A file that is dropped beside the zone would take the page's place, so the whole page takes it.
  for (const type of ['dragover', 'dragleave', 'drop'] as const)
    addEventListener(type, (event) => {
      if (!zone.isConnected || !event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      zone.classList.toggle('over', type === 'dragover');
      if (type === 'drop') void upload([...event.dataTransfer.files]);
    });
}

onEveryPage((root) => root.querySelectorAll('.upload').forEach(enhance));
