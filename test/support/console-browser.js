// The console in Chromium. A tab fails its test on any error in its console, or any request to another host.
import assert from 'node:assert/strict';
import axe from 'axe-core';
import { startBrowser } from './browser.js';
import { OPERATOR_KEY } from './teams.js';

/** A name that would show as an element if it were taken for markup. */
export const MARKUP = '<img src=x class=injected>';

/** Starting the engine or Perfetto's UI can take minutes on a busy machine. */
const PATIENCE_MS = 300_000;

/** Gives a function that opens a tab, with Playwright's options for its context. */
export async function consoleBrowser(root) {
  const browser = await startBrowser(root);
  return async function newTab(t, server, { alsoReaches = [], ...options } = {}) {
    const context = await browser.newContext({ baseURL: server.url, serviceWorkers: 'block', ...options });
    context.setDefaultTimeout(PATIENCE_MS);
    const problems = [];
    const refusals = [];
    /** What another's page does, such as Perfetto's, is not our fault. It reaches no further host either. */
    const isOurs = (page) => !alsoReaches.some((origin) => page?.url().startsWith(`${origin}/`));
    context.on('weberror', (error) => isOurs(error.page()) && problems.push(String(error.error())));
    context.on('console', (message) => {
      if (!isOurs(message.page())) return;
      const status = Number(/^Failed to load resource: .* status of (\d+)/.exec(message.text())?.[1]);
      if (refusals.includes(status)) refusals.splice(refusals.indexOf(status), 1);
      else if (message.type() === 'error') problems.push(message.text());
    });
    await context.route(
      (url) => ![server.url, ...alsoReaches].includes(url.origin),
      (route) => {
        if (isOurs(route.request().frame())) problems.push(`asked for ${route.request().url()}`);
        return route.abort();
      },
    );
    t.teardown(async () => {
      await context.close();
      assert.deepEqual(problems, []);
    });
    /** Browsers log each refusal as an error, so a test names those that it brings about. */
    const expectRefusal = (status) => refusals.push(status);
    return Object.assign(await context.newPage(), { expectRefusal });
  };
}

/** A page shows before its scripts have run, so this waits for those too. */
async function loaded(locator) {
  await locator.waitFor();
  await locator.page().waitForLoadState();
  return locator;
}

export const enter = async (locator) => (await loaded(locator)).press('Enter');
export const press = (tab, name) => enter(tab.getByRole('button', { name, exact: true }).first());
export const unfold = (tab, text) => enter(tab.locator('summary', { hasText: text }).first());
export const sees = (tab, text) => loaded(tab.getByText(text).first());
export const heading = (tab, name, level = 1) => loaded(tab.getByRole('heading', { level, name }));

/** Ends once the link's page has loaded. */
export async function follow(tab, name) {
  const link = await loaded(tab.getByRole('link', { name, exact: true }).last());
  await Promise.all([tab.waitForEvent('load'), link.press('Enter')]);
}

export async function signInAs(tab, key = OPERATOR_KEY, tenant = undefined) {
  if (!tab.url().includes('/sign-in')) await tab.goto('/sign-in');
  await tab.waitForLoadState();
  const reveal = tab.getByText('Use an API key');
  if (await reveal.isVisible()) await reveal.click();
  await tab.getByLabel('API key').fill(key);
  if (tenant) await tab.getByLabel('Tenant').fill(tenant);
  await tab.getByRole('button', { name: 'Sign in with the key' }).press('Enter');
  await tab.waitForURL((url) => !url.pathname.startsWith('/sign-in'));
}

/** Passes if the page meets axe-core's rules in light and dark, fits a phone's width, and took no name for markup. */
export async function checkPage(t, tab) {
  const size = tab.viewportSize();
  const faults = [];
  await tab.waitForLoadState();
  await tab.evaluate(axe.source);
  for (const [colorScheme, width, rules] of [
    ['light', size.width, {}],
    ['dark', 390, { runOnly: ['color-contrast', 'scrollable-region-focusable'] }],
  ]) {
    await tab.emulateMedia({ colorScheme });
    await tab.setViewportSize({ ...size, width });
    const { violations } = await tab.evaluate(
      (options) => globalThis.axe.run({ ...options, preload: false, resultTypes: ['violations'] }),
      rules,
    );
    faults.push(...violations.map(({ id, nodes }) => `${colorScheme}: ${id} in ${nodes[0].html}`));
    if ((await tab.evaluate('document.documentElement.scrollWidth')) > width)
      faults.push(`it scrolls sideways at ${width} pixels`);
  }
  await tab.emulateMedia({ colorScheme: 'light' });
  await tab.setViewportSize(size);
  if (await tab.locator('.injected').count()) faults.push('a name became markup');
  if ((await tab.locator('h1').count()) !== 1) faults.push('it needs one h1');
  t.strictSame(faults, [], `${await tab.title()} is accessible, and fits a phone`);
}
