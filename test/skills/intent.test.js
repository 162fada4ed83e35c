import assert from 'node:assert/strict';
import fc from 'fast-check';
import { matchIntent } from '../../dist/services/analysis/skills/intent.js';
import t from '../support/tap.js';

const SEEDED = { seed: 3, numRuns: 500 };

t.test('a question matches the Skills whose keywords it holds, whatever their order', async (t) => {
  const words = ['launch', 'frame', 'binder', 'heap', '启动', '内存', 'gc'];
  const skillsOf = (lists) =>
    lists.map((keywords, index) => ({ name: `s${index}`, steps: [{}], triggers: { keywords } }));
  const property = fc.property(fc.array(fc.subarray(words)), fc.shuffledSubarray(words), (lists, asked) => {
    const skills = skillsOf(lists);
    const ranked = (given) =>
      matchIntent(`Why: ${asked.join(', ').toUpperCase()}?`, given).map(({ skill, score }) => [
        skill.name,
        score,
      ]);
    const shared = skills.map(({ name, triggers }) => [
      name,
      triggers.keywords.filter((word) => asked.includes(word)).length,
    ]);
    const matches = ranked(skills);
    assert.deepEqual(new Map(matches), new Map(shared.filter(([, count]) => count > 0)));
    assert(matches.every(([, score], index) => index === 0 || score <= matches[index - 1][1]));
    assert.deepEqual(ranked(skills.toReversed()), matches);
  });
  t.doesNotThrow(() => fc.assert(property, { ...SEEDED, numRuns: 200 }));
});
