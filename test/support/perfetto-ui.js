// A real build of Perfetto's UI on loopback, and what it shows.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';

const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.wasm': 'application/wasm',
};

/** Gives its origin. */
export async function servePerfettoUi(t) {
  const folder = process.env.TEST_PERFETTO_UI_DIR;
  if (!folder) throw new Error('These tests need TEST_PERFETTO_UI_DIR. See docs/development.md.');
  const server = createServer(async ({ url }, response) => {
    const path = join(folder, new URL(url, 'http://host').pathname.replace(/\/$/, '/index.html'));
    const content = await readFile(path).catch(() => undefined);
    response.writeHead(content ? 200 : 404, { 'content-type': TYPES[extname(path)] ?? 'text/plain' });
    response.end(content);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.teardown(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** Presses a link or button, and waits for the tab that it opens to show a slice's details. */
export async function selectionAfter(tab, control) {
  const [ui] = await Promise.all([tab.waitForEvent('popup'), control.press('Enter')]);
  const heading = ui.locator('.pf-details-shell .pf-header-description', { hasNotText: 'Loading' });
  const name = await heading.innerText();
  const view = await ui.evaluate(() => {
    const { start, end } = globalThis.globals.timeline.visibleWindow.toTimeSpan();
    return { start: String(start), end: String(end) };
  });
  return { ui, name, start: BigInt(view.start), end: BigInt(view.end) };
}
