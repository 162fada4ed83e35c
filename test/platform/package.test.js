import { readFileSync } from 'node:fs';
import t from '../support/tap.js';

// npm would take `true` for all of them, but dependency-cruiser reads only a list.
t.test('every dependency is bundled, so that an install gets the versions that were tested', async (t) => {
  const { dependencies, bundleDependencies } = JSON.parse(
    readFileSync(new URL('../../package.json', import.meta.url)),
  );
  t.strictSame(
    bundleDependencies.toSorted(),
    Object.keys(dependencies).sort(),
    'add one with npm install --save-bundle',
  );
});
