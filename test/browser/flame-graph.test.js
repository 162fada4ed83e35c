import { flameScript } from '../../dist/services/analysis/html/flame-script.js';
import { STYLE } from '../../dist/services/analysis/html/style.js';
import { startBrowser } from '../support/browser.js';
import { methodTrace, ODD_METHOD, SHOP_CALLS } from '../support/method-traces.js';
import { startServer } from '../support/server.js';
import t from '../support/tap.js';

const browser = await startBrowser(t);
const server = await startServer(t);
const path = `/api/flamegraph/${(await server.upload(methodTrace(SHOP_CALLS))).id}/html`;
const [figure] = /<figure[^]*<\/figure>/.exec((await server.get(path)).body.toString());

/** The same figure on a site that allows no inline style or script. */
const STRICT_SITE = {
  '/site': {
    contentType: 'text/html',
    headers: {
      'content-security-policy': "default-src 'self'; img-src data:; require-trusted-types-for 'script'",
    },
    body: `<!doctype html><link rel="icon" href="data:,"><link rel="stylesheet" href="site.css">${figure}<script type="module" src="site.js"></script>`,
  },
  '/site.css': { contentType: 'text/css', body: STYLE },
  '/site.js': { contentType: 'text/javascript', body: flameScript().source },
};

for (const [place, address] of Object.entries({ 'a report': path, 'a strict site': '/site' })) {
  t.test(`a flame graph in ${place} zooms and searches, by mouse and by keyboard`, async (t) => {
    const page = await browser.newPage();
    const errors = [];
    page
      .on('console', (message) => errors.push(message.text()))
      .on('pageerror', ({ message }) => errors.push(message));
    for (const [name, reply] of Object.entries(STRICT_SITE))
      await page.route(server.url + name, (route) => route.fulfill(reply));
    await page.goto(server.url + address);
    const box = (name) => page.locator('.box', { hasText: name }).first().locator('rect');
    const widthOf = async (name) => (await box(name).boundingBox()).width;
    const shareOf = async (name) => Math.round((100 * (await widthOf(name))) / (await widthOf('all')));
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    const status = () => page.getByRole('status').innerText();

    t.equal(await shareOf('Cart.sort'), 48, '600 of 1250 ms');
    await box('Cart.onClick').click({ position: { x: 300, y: 5 } });
    t.strictSame([await shareOf('Cart.sort'), await box('Feed.parse').isVisible()], [67, false], 'of 900 ms');
    await press('Escape');
    t.equal(await shareOf('Cart.sort'), 48);

    await press('ArrowDown', 'ArrowRight', 'Enter');
    t.match(await status(), /^shop\.Cart\.load: 100 ms/);
    t.equal(await shareOf('Thread.sleep'), 100);
    await press('ArrowUp', 'ArrowRight');
    t.ok((await status()).startsWith(ODD_METHOD), 'a name stays text');

    await press('/');
    await page.keyboard.type('SORT');
    t.equal(
      await page.locator('.controls span').innerText(),
      '2 matches, 48.0% of the graph',
      'recursion counts once',
    );
    await press('Enter');
    t.equal(await shareOf('Cart.sort'), 100);
    await press('Tab', 'Enter');
    t.equal(await shareOf('Cart.sort'), 48, 'the button zooms out');
    t.strictSame([errors, await page.locator('img, [style]').count()], [[], 0]);
  });
}
