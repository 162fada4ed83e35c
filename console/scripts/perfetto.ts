// Opens Perfetto's UI in a new tab, and posts it a trace. It imports nothing, since `tracehound open` inlines it.
const PING_EVERY_MS = 200;
const GIVE_UP_AFTER_MS = 120_000;

/** The UI drops messages until it has started, and then answers each PING. */
function whenReady(tab: Window, origin: string): Promise<void> {
  const waiting = new AbortController();
  const began = Date.now();
  return new Promise<void>((resolve, reject) => {
    const timer = setInterval(() => {
      if (tab.closed) reject(new Error("Perfetto's tab was closed."));
      else if (Date.now() - began > GIVE_UP_AFTER_MS)
        reject(new Error(`Perfetto did not answer. Check that this browser can open ${origin}.`));
      // The tab is blank at first, and naming an origin that it does not have yet would log an error.
      else tab.postMessage('PING', '*');
    }, PING_EVERY_MS);
    waiting.signal.addEventListener('abort', () => clearInterval(timer));
    addEventListener(
      'message',
      (event) => event.source === tab && event.origin === origin && event.data === 'PONG' && resolve(),
      { signal: waiting.signal },
    );
  }).finally(() => waiting.abort());
}

async function download(file: string): Promise<ArrayBuffer> {
  const response = await fetch(file).catch(() => undefined);
  if (!response?.ok) throw new Error('The trace could not be fetched. Reload this page, and try again.');
  return response.arrayBuffer();
}

async function send(tab: Window, { dataset }: HTMLElement): Promise<void> {
  const { handOver: url = '', file = '', filename } = dataset;
  const { origin } = new URL(url);
  tab.location.href = url;
  // Only a UI that has answered is worth the download.
  await whenReady(tab, origin);
  const buffer = await download(file);
  tab.postMessage({ perfetto: { buffer, title: filename, fileName: filename } }, origin, [buffer]);
}

/** Browsers allow a new tab only at once after a click, so it is opened before its address is known. */
function blankTab(): Window | null {
  const tab = open();
  tab?.document.body.append('Finding the spot in the trace…');
  return tab;
}

function offerOnItsPage(part: HTMLElement): void {
  const status = part.querySelector('[role=status]') as Element;
  part.querySelector('button')?.addEventListener('click', () => {
    const tab = blankTab();
    status.textContent = tab
      ? 'Sending the trace to Perfetto…'
      : 'Allow this site to open a tab, and try again.';
    if (!tab) return;
    send(tab, part).then(
      () => (status.textContent = 'Perfetto has the trace. You can close this page.'),
      ({ message }: Error) => (status.textContent = message),
    );
  });
}

/** A click does the work of the link's page. If anything is amiss, that page is shown, and says what. */
async function follow(link: HTMLAnchorElement, tab: Window): Promise<void> {
  link.ariaBusy = 'true';
  try {
    const page = new DOMParser().parseFromString(await (await fetch(link.href)).text(), 'text/html');
    const part = page.querySelector<HTMLElement>('[data-hand-over]');
    if (!part) throw new Error('The link was refused.');
    await send(tab, part);
  } catch {
    if (tab.closed) return;
    tab.close();
    location.assign(link.href);
  } finally {
    link.ariaBusy = null;
  }
}

document.querySelectorAll<HTMLElement>('[data-hand-over]').forEach(offerOnItsPage);

document.addEventListener('click', (event) => {
  const link = (event.target as Element).closest<HTMLAnchorElement>('a.perfetto');
  const tab = link && !(event.ctrlKey || event.metaKey || event.shiftKey) && blankTab();
  if (!tab) return;
  event.preventDefault();
  void follow(link, tab);
});
