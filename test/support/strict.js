// tap's comparisons, less the ways in which they pass by accident.

/** These take 0 for '' and null for undefined. */
const LOOSE = { same: 'strictSame', notSame: 'strictNotSame', has: 'hasStrict', notHas: 'hasStrict' };

const isPlain = (value) => Array.isArray(value) || value?.constructor === Object;

/** An array in a pattern stands for the first items, so to tap `[]` stands for any array. Here it has no items. */
function notEmptyIn(found, pattern) {
  if (!isPlain(pattern)) return [];
  if (Array.isArray(pattern) && pattern.length === 0)
    return Array.isArray(found) && found.length === 0 ? [] : [found];
  return Object.keys(pattern).flatMap((key) => notEmptyIn(found?.[key], pattern[key]));
}

/** Makes `t.match` strict, gives `[]` in a pattern its plain meaning, and refuses the loose comparisons. */
export function compareStrictly(t) {
  const { hasStrict, matchStrict, notMatch } = t;
  const withEmptyArrays = (compare) =>
    function assertion(found, pattern, ...rest) {
      t.currentAssert = assertion;
      const notEmpty = notEmptyIn(found, pattern);
      if (notEmpty.length === 0) return compare(found, pattern, ...rest);
      return t.fail(rest[0] ?? 'should be empty where the pattern has []', { notEmpty, pattern });
    };
  t.hasStrict = withEmptyArrays(hasStrict);
  t.match = t.matchStrict = withEmptyArrays(matchStrict);
  t.notMatch = function assertion(text, ...rest) {
    // Nothing is found in undefined, or in "[object Object]".
    if (typeof text !== 'string') throw new TypeError('t.notMatch takes text.');
    t.currentAssert = assertion;
    return notMatch(text, ...rest);
  };
  for (const [loose, strict] of Object.entries(LOOSE))
    t[loose] = () => {
      throw new TypeError(`t.${loose} compares loosely. Use t.${strict}.`);
    };
}
