import type { Lookup } from './expression.js';
import type { Row } from './rows.js';

/** What a step produced, as later steps see it. */
export interface StepResult {
  data: Row[];
}

/** The names that one run of one Skill can see. */
export class Scope {
  readonly #saved = new Map<string, StepResult>();
  readonly #byStep = new Map<string, StepResult>();
  readonly #params: Map<string, unknown>;
  readonly #inherited: Map<string, StepResult>;

  constructor(params: Row, caller?: Scope) {
    this.#params = new Map(Object.entries(params));
    this.#inherited = new Map(caller ? [...caller.#inherited, ...caller.#saved] : []);
  }

  save(step: { id: string; save_as?: string }, data: Row[]): void {
    const result = { data };
    this.#byStep.set(step.id, result);
    if (step.save_as) this.#saved.set(step.save_as, result);
  }

  // The format gives placeholders and conditions different orders of look-up.

  readonly forPlaceholders: Lookup = (name) =>
    this.#params.get(name) ?? this.#inherited.get(name) ?? this.#saved.get(name) ?? this.#byStep.get(name);

  readonly forConditions: Lookup = (name) =>
    this.#byStep.get(name) ?? this.#saved.get(name) ?? this.#params.get(name) ?? this.#inherited.get(name);
}

/** Adds `item`, and with `spread` its columns too, ahead of the other names. */
export const withItem =
  (lookup: Lookup, item: Row, spread = false): Lookup =>
  (name) => {
    if (name === 'item') return item;
    return spread && Object.hasOwn(item, name) ? item[name] : lookup(name);
  };
