import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

/** Chromium, until `t` ends. */
export async function startBrowser(t) {
  const executablePath = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, 'chromium'))
    .find(existsSync);
  if (!executablePath) throw new Error('These tests need `chromium` on the PATH.');
  const browser = await chromium.launch({ executablePath });
  t.teardown(() => browser.close());
  return browser;
}
