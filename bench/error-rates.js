import { simulate } from '../test/support/simulation.js';
import { report } from './measure.js';

const TRIALS = 10_000;
const BRANCH = { buildNoise: 0.02, baselineBuilds: 20 };
const SCENARIOS = [
  ['10 iterations a side', {}, { alarms: 2, passes: 85, detections: 90 }],
  ['2% more noise between builds, 20 baseline builds', BRANCH, { alarms: 2.5, detections: 80 }],
  ['the same noise between builds, 1 baseline build', { buildNoise: 0.02 }],
  ['the same noise between builds, paired', { buildNoise: 0.02, paired: true }],
  ['heavy-tailed noise', { shape: 'heavyTailed' }],
  ['5 iterations a side', { iterations: 5 }],
];

export function errorRates() {
  console.log(`The gate's verdicts on ${TRIALS} simulated builds each: two gated metrics, 5% noise`);
  for (const [name, scenario, { alarms, passes, detections } = {}] of SCENARIOS) {
    const [same, slower] = [0, 0.1].map((slowdown) => simulate({ ...scenario, slowdown, trials: TRIALS }));
    console.log(` ${name}`);
    report('unchanged builds that fail', same.fail, '%', { atMost: alarms });
    report('unchanged builds that pass', same.pass, '%', { atLeast: passes });
    report('builds with one metric 10% slower that fail', slower.fail, '%', { atLeast: detections });
    report('those that pass', slower.pass, '%');
  }
}
