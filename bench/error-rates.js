import { simulateBranches } from '../test/support/branches.js';
import { EDGES, SHUFFLED, SIMULATED } from '../test/support/error-rates.js';
import { report } from './measure.js';

const TRIALS = 10_000;
const BRANCHES = 50;
const SEED = 2026;

export async function errorRates() {
  console.log(
    `The gate's verdicts under default settings, on ${TRIALS} seeded trials each. Unless a case says otherwise:`,
  );
  console.log(
    'one build against one, two gated metrics, 10 iterations, 5% between them and 2% between sessions',
  );
  for (const [name, run, targets = {}] of [...SIMULATED, ...SHUFFLED, ...EDGES]) {
    const rates = await run(TRIALS, SEED);
    console.log(` ${name}`);
    for (const verdict of ['fail', 'inconclusive', 'pass'])
      report(verdict, rates[verdict], '%', targets[verdict]);
    if (rates.rounds) report('rounds, on average', rates.rounds, '');
  }
}

export async function branchLife() {
  console.log(`Gates and alerts on ${BRANCHES} seeded branches of 200 commits, and as many creeps`);
  for (const [name, value, target] of await simulateBranches(BRANCHES, SEED)) report(name, value, '', target);
}
