// Fetches what is slow to make, and follows work that is under way.
import {
  alertSaying,
  FROM_SCRIPT,
  onEveryPage,
  parsePage,
  replaceContent,
  showPage,
  UNREACHABLE,
} from './page.js';

const RENEW_EVERY_MS = 1000;
const RETRY_AFTER_MS = 5000;

/** Too many requests, and a server that is restarting. */
const PASSING = [429, 503];

/** Gives nothing if the server is away, or answers with one of `ignored`. */
async function fetchPage(url: string, ignored: number[] = []): Promise<Document | undefined> {
  try {
    const response = await fetch(url, { headers: FROM_SCRIPT });
    if (ignored.includes(response.status)) return undefined;
    const next = response.headers.get('location');
    if (next) location.assign(next);
    const page = parsePage(await response.text());
    return page.querySelector('main#content') ? page : undefined;
  } catch {
    return undefined;
  }
}

async function load(part: HTMLElement): Promise<void> {
  const page = await fetchPage(part.dataset.load ?? '');
  if (page) showPage(page);
  else part.replaceChildren(alertSaying(UNREACHABLE));
}

async function renew(part: Element, shown?: string): Promise<void> {
  const page = document.hidden ? undefined : await fetchPage(location.href, PASSING);
  if (!part.isConnected) return;
  const fresh = page?.querySelector('[data-live]');
  if (page && !fresh) return showPage(page);
  // Replacing a control that has the focus would take the keyboard's place away.
  if (fresh && fresh.innerHTML !== shown && !part.contains(document.activeElement)) {
    shown = fresh.innerHTML;
    replaceContent(part, fresh);
  }
  setTimeout(() => void renew(part, shown), page || document.hidden ? RENEW_EVERY_MS : RETRY_AFTER_MS);
}

export function followWork(): void {
  onEveryPage((root) => {
    const slow = root.querySelector<HTMLElement>('[data-load]');
    if (slow) void load(slow);
    const live = root.querySelector('[data-live]');
    if (live) setTimeout(() => void renew(live), RENEW_EVERY_MS);
  });
}
