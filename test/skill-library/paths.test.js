import assert from 'node:assert/strict';
import { posix, win32 } from 'node:path';
import fc from 'fast-check';
import { pathProblem, portablePath } from '../../dist/services/analysis/skills/packs/paths.js';
import t from '../support/tap.js';

const SEEDED = { seed: 3, numRuns: 500 };

t.test('a path that a pack may have stays inside it, on any system', async (t) => {
  const piece = fc.constantFrom('docs/', 'docs\\', '..', '../', '..\\', '.', '/', '\\', 'C:', 'a', 'a/', ' ');
  let accepted = 0;
  const property = fc.property(
    fc.constantFrom('docs/', ''),
    fc.array(piece, { maxLength: 5 }),
    (start, pieces) => {
      const given = `${start}${pieces.join('')}a`;
      if (pathProblem(portablePath(given))) return;
      accepted++;
      assert(posix.resolve('/pack', portablePath(given)).startsWith('/pack/docs/'));
      assert(win32.resolve('C:\\pack', given).startsWith('C:\\pack\\docs\\'));
    },
  );
  t.doesNotThrow(() => fc.assert(property, { ...SEEDED, numRuns: 2000 }));
  t.ok(accepted > 100);
});
