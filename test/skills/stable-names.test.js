import fc from 'fast-check';
import { sharedEngine } from '../support/engine.js';
import { launchTrace } from '../support/scenes.js';
import t from '../support/tap.js';

const engine = await sharedEngine();
const PIECES =
  'a,f,g,F,_,-,.,#, ,/,@,=,==,~~,0x,7,42,启,123456,facade,9f3a,12345678-1234-1234-1234-123456789012,-eTnpzt1xAMuA6z2kc5kjJg=='.split(
    ',',
  );

/** The rule itself. The SQL skips each pattern where it cannot match. */
const stable = (name) =>
  /[0-9=]/.test(name)
    ? name
        .replaceAll(/~~[\w-]+==[/@]|-[\w-]{22}==/g, '')
        .replaceAll(
          /0x[0-9a-fA-F]+|\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|\b[0-9a-f]{6,}\b|\b\d+\b/g,
          '#',
        )
        .replaceAll(/-?#(\.#)*/g, '#')
    : name;

t.test(
  'a stable name loses install paths, addresses, hashes and lone numbers, and nothing else',
  async (t) => {
    const name = fc.array(fc.constantFrom(...PIECES), { maxLength: 5 }).map((pieces) => pieces.join(''));
    const names = fc.sample(name, { seed: 2026, numRuns: 3000 });
    const { rows } = await engine.table(
      await engine.load(launchTrace()),
      `INCLUDE PERFETTO MODULE tracehound.critical_path;
      SELECT column1, th_stable_name(column1) FROM (VALUES ${names.map((one) => `('${one}')`)})`,
    );
    t.strictSame(
      rows,
      names.map((one) => [one, stable(one)]),
    );
  },
);
