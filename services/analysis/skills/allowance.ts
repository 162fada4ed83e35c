import { CodedError } from '../../platform/errors.js';
import { timeBudget } from './time-limit.js';

const MAX_STEPS = 10_000;
const MAX_COMPUTE_MS = 3000;
const MAX_KEPT_CHARACTERS = 64_000_000;

/** What one run may use, the Skills that it calls included. Each throws once the run has had its share. */
export interface Allowance {
  spendStep: () => void;
  /** Runs work on conditions and placeholders, during which the server can do nothing else. */
  compute: <T>(work: () => T) => T;
  /** Counts something that stays in memory until the run ends. Call it inside `compute`. */
  keep: <T>(value: T) => T;
}

export function allowanceFor(skillId: string, isBuiltIn: boolean): Allowance {
  const tooMuch = (what: string): CodedError => new CodedError('result_too_large', `${skillId} ${what}.`);
  let steps = 0;
  function spendStep(): void {
    if (++steps > MAX_STEPS) throw tooMuch(`ran more than ${MAX_STEPS} steps. Lower its max_items`);
  }
  if (isBuiltIn) return { spendStep, compute: (work) => work(), keep: (value) => value };

  const inTime = timeBudget(MAX_COMPUTE_MS);
  function outOfTime(): never {
    const spent = `spent more than ${MAX_COMPUTE_MS} ms on conditions and placeholders`;
    throw new CodedError('query_timeout', `${skillId} ${spent}. Move that work into SQL.`);
  }
  const tooLarge = () => tooMuch(`made more than ${MAX_KEPT_CHARACTERS} characters of results. Add a LIMIT`);
  let kept = 0;
  return {
    spendStep,
    compute(work) {
      try {
        return inTime(work, outOfTime);
      } catch (error) {
        // JavaScript's own refusal of a text or list that is too long.
        throw error instanceof RangeError ? tooLarge() : error;
      }
    },
    keep(value) {
      kept += JSON.stringify(value).length;
      if (kept > MAX_KEPT_CHARACTERS) throw tooLarge();
      return value;
    },
  };
}
