// How a typed name is found among known ones.
import fc from 'fast-check';
import { FIT, likeness, nearestNames, resolveName } from '../../dist/services/platform/names.js';
import t from '../support/tap.js';

function holds(t, ...property) {
  const { failed, counterexample } = fc.check(fc.property(...property), { seed: 1, numRuns: 300 });
  t.notOk(failed, JSON.stringify(counterexample));
}

const KNOWN = [
  'AndroidOwner:measureAndLayout',
  'bindApplication',
  'measure',
  'power.rails.gpu',
  'power.rails.gpu.l2',
  'SingleTopicButton',
  'pool-5-thread-1',
  'ndroid.systemui',
];
const anyName = fc.string({ unit: 'grapheme', maxLength: 30 });

t.test('a name is found whole, by its parts, or cut as the kernel cuts it', async (t) => {
  const meant = {
    measure: ['measure'],
    measureAndLayout: ['AndroidOwner:measureAndLayout'],
    'bind application': ['bindApplication'],
    'button topic': ['SingleTopicButton'],
    gpu: ['power.rails.gpu'],
    'com.android.systemui': ['ndroid.systemui'],
    'pool-5-thread-2': [],
    inflate: [],
    '': [],
  };
  for (const [typed, names] of Object.entries(meant))
    t.strictSame(resolveName(typed, KNOWN).names, names, typed);
});

t.test('a known name resolves to itself alone, and anything else to known names', async (t) => {
  holds(t, anyName, fc.uniqueArray(anyName), (typed, others) => {
    const known = others.filter((name) => name !== typed);
    const { fit, names } = resolveName(typed, [...known, typed]);
    const isItself = fit === FIT.exact && names.length === 1 && names[0] === typed;
    return isItself && resolveName(typed, known).names.every((name) => known.includes(name));
  });
});

t.test('one slip of the finger still finds a long name, and lists it first', async (t) => {
  const slips = [
    (name, at) => name.slice(0, at) + name.slice(at + 1),
    (name, at, letter) => name.slice(0, at) + letter + name.slice(at),
    (name, at, letter) => name.slice(0, at) + letter + name.slice(at + 1),
    (name, at) => name.slice(0, at) + name.charAt(at + 1) + name[at] + name.slice(at + 2),
  ];
  const long = ['AndroidOwner:measureAndLayout', 'bindApplication', 'SingleTopicButton'];
  const choices = [long, slips, [...'aeqzT']].map((all) => fc.constantFrom(...all));
  holds(t, ...choices, fc.nat(), (name, slip, letter, place) => {
    const typed = slip(name, place % name.length, letter);
    return resolveName(typed, KNOWN).names.join() === name && nearestNames(typed, KNOWN)[0] === name;
  });
});

t.test('likeness is symmetric, and lies between 0 and 1', async (t) => {
  holds(
    t,
    anyName,
    anyName,
    (a, b) => likeness(a, b) === likeness(b, a) && likeness(a, b) >= 0 && likeness(a, b) <= 1,
  );
});
