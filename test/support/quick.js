/** CI has 20 minutes of two cores, so it leaves out the slowest tests and samples the longest lists. */
export const isQuick = Boolean(process.env.TEST_QUICK);

/** Options for a test that a quick run leaves out. */
export const slow = isQuick ? { skip: 'slow: TEST_QUICK is set' } : {};

/** All of a list, or in a quick run every nth item and the last. */
export const sampled = (items, n) =>
  items.filter((_, index) => !isQuick || index % n === 0 || index === items.length - 1);
