/** Whether parsed JSON is nested more than `levels` deep. It looks no deeper than that, so any input is safe. */
export function isNestedBeyond(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((part) => isNestedBeyond(part, levels - 1));
}
