// How often a batch finds clusters and causes that are there, and those that are not, through its own code.
import { analyseEntry, explainSlowTail } from '../../dist/services/batches/core/index.js';
import { modesOf } from '../../dist/services/batches/core/modes.js';
import { randomSource } from './simulation.js';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Each has one mode. */
export const SHAPES = {
  normal: ({ normal }) => 400 + 40 * normal(),
  'log-normal': ({ normal }) => 400 * Math.exp(0.75 * normal()),
  'with hiccups': ({ heavyTailed }) => 400 + 40 * heavyTailed(),
  Cauchy: ({ normal }) => 400 + (40 * normal()) / normal(),
  'rounded to one deviation': ({ normal }) => 400 + 40 * Math.round(normal()),
  'small counts': ({ poisson }) => poisson(2),
  uniform: ({ uniform }) => 200 + 400 * uniform(),
};

function percentOf(trials, seed, isHit) {
  const random = randomSource(seed);
  return (100 * times(trials, () => isHit(random)).filter(Boolean).length) / trials;
}

export const falseClusters = (shape, size, trials, seed) =>
  percentOf(trials, seed, (random) => modesOf(times(size, () => SHAPES[shape](random))).length > 1);

/** Two normal clusters that are `apart` deviations apart, with `share` of the values in the slower. */
export const foundClusters = ({ apart, share = 0.5 }, size, trials, seed) =>
  percentOf(trials, seed, ({ normal }) => {
    const values = times(size, (index) => 400 + 20 * (normal() + (index < share * size ? apart : 0)));
    return modesOf(values).length === 2;
  });

/** The entries of a batch of some traces that the analyser knows. */
export const entriesOf = (analyser, traceIds, skillId = 'startup_analysis') =>
  Promise.all(
    traceIds.map(async (traceId, ordinal) => {
      const input = { ordinal, traceId, label: traceId, source: 'workspace_trace' };
      return (await analyseEntry(input, () => analyser.analyse(traceId, skillId, {}))).entry;
    }),
  );

/** The slow tails of batches that are drawn from pools of entries. `draws` has each pool, and how many to take of it. */
export async function drawnTails(analyser, draws, trials, seed) {
  const { shuffled } = randomSource(seed);
  const tails = [];
  for (let trial = 0; trial < trials; trial++) {
    const entries = draws.flatMap(([pool, count]) => shuffled(pool).slice(0, count));
    const batch = entries.map((entry, ordinal) => ({ ...entry, ordinal }));
    tails.push(await explainSlowTail(batch, {}, analyser));
  }
  return tails;
}
