import { simulateBranches } from '../support/branches.js';
import { SHUFFLED, SIMULATED } from '../support/error-rates.js';
import { realData } from '../support/real-data.js';
import t from '../support/tap.js';

const TRIALS = 600;
const SEED = 1;

/** `npm run bench errorRates` holds them to the targets exactly. So few trials may miss one by two standard errors. */
async function holdsTargets(t, cases) {
  for (const [name, run, targets] of cases) {
    const rates = await run(TRIALS, SEED);
    for (const [verdict, { atLeast = 0, atMost = 100 }] of Object.entries(targets)) {
      const slack = (percent) => 2 * Math.sqrt((percent * (100 - percent)) / TRIALS);
      const rate = rates[verdict];
      t.ok(
        rate >= atLeast - slack(atLeast) && rate <= atMost + slack(atMost),
        `${name}: ${rate.toFixed(1)}% ${verdict}`,
      );
    }
  }
}

t.test('on drawn noise', async (t) => holdsTargets(t, SIMULATED));
t.test("on a real phone's noise", realData, async (t) => holdsTargets(t, SHUFFLED));

t.test('in the life of a branch', async (t) => {
  // `npm run bench branchLife` holds many more to the targets exactly. So few may miss one by about two standard errors.
  const SLACK = { atMost: 1, atLeast: 2.5 };
  for (const [name, value, target] of await simulateBranches(4, SEED)) {
    const { atLeast = -Infinity, atMost = Infinity } = target ?? {};
    if (target)
      t.ok(
        value >= atLeast - SLACK.atLeast && value <= atMost + SLACK.atMost,
        `${name}: ${value.toFixed(1)}`,
      );
  }
});
