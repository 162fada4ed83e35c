/** Models that a template once offered, and what their makers offer in their place. */
export const SUCCESSORS: ReadonlyMap<unknown, string> = new Map([
  ['deepseek-chat', 'deepseek-flash'],
  ['deepseek-reasoner', 'deepseek-flash'],
  ['kimi-k2.5', 'kimi-k2.6'],
  ['mimo-v2-flash', 'mimo-v2.6-flash'],
]);
