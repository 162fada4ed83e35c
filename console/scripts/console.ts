// What every page gains from a script. Each page also works without it.
import { sendFormsInPlace } from './forms.js';
import { followWork } from './live.js';
import { element, onEveryPage } from './page.js';
import './perfetto.js';

const UNITS: [Intl.RelativeTimeFormatUnit, number][] = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
];
const RECENT_MS = 7 * 86_400_000;
const CLOCKS_DIFFER_MS = 5000;

function showLocalTime(time: HTMLTimeElement): void {
  const date = new Date(time.dateTime);
  const ms = date.getTime() - Date.now();
  const [unit, size = 1] = UNITS.find(([, length]) => Math.abs(ms) >= length) ?? [];
  time.title = date.toLocaleString();
  if (!unit) time.textContent = ms > CLOCKS_DIFFER_MS ? 'in under a minute' : 'just now';
  else if (Math.abs(ms) >= RECENT_MS)
    time.textContent = date.toLocaleDateString('en', { dateStyle: 'medium' });
  else
    time.textContent = new Intl.RelativeTimeFormat('en', { numeric: 'auto' }).format(
      Math.trunc(ms / size),
      unit,
    );
}

function offerCopy(block: Element): void {
  const text = block.textContent;
  const button = element('button', { type: 'button', className: 'button plain', textContent: 'Copy' });
  button.addEventListener('click', () => {
    void navigator.clipboard.writeText(text).then(() => (button.textContent = 'Copied'));
  });
  block.append(button);
}

onEveryPage((root) => {
  root.querySelectorAll('time').forEach(showLocalTime);
  // Browsers give the clipboard only to secure pages.
  if (isSecureContext) root.querySelectorAll('.copyable').forEach(offerCopy);
});

// A bar shows while the next page is being made. A download leaves this page as it is, so the bar ends by itself.
const LEAVING_MS = 10_000;
const stay = (): void => document.body.classList.remove('leaving');
addEventListener('click', ({ target, ctrlKey, metaKey, shiftKey, defaultPrevented }) => {
  const link = (target as Element).closest('a[href]:not([href^="#"], [target], [download])');
  if (!link || ctrlKey || metaKey || shiftKey || defaultPrevented) return;
  document.body.classList.add('leaving');
  setTimeout(stay, LEAVING_MS);
});
addEventListener('pageshow', stay);

sendFormsInPlace();
followWork();
