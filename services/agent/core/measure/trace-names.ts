import type { Cell } from '../../../analysis/engine/rpc.js';
import { remembered } from '../../../platform/collections.js';
import { FIT, lettersOf, partsOf, resolveName, type Resolved } from '../../../platform/names.js';
import { sqlString } from '../../../platform/sql-text.js';
import { ENTITIES } from './entities.js';
import { has } from './entity.js';
import type { EntityName } from './request.js';

/** Each list has the likeliest first. */
const MAX_NAMES = 50_000;

const OF_TASKS: Partial<Record<EntityName, string>> = {
  process: 'SELECT name FROM th_apps GROUP BY name ORDER BY min(rank) NULLS LAST, length(name), name',
  thread: 'SELECT DISTINCT name FROM thread ORDER BY length(name), name',
};

/** With no sign of use, it is the only one that is named like a package. */
const APP = `SELECT package FROM th_apps
  WHERE rank = 1 OR frames > 0 OR package = (SELECT iif(count(DISTINCT package) = 1, package, NULL) FROM th_apps WHERE th_has_package_name!(package))
  ORDER BY rank NULLS LAST, frames DESC LIMIT 1`;

/** Rows whose first column is a name. */
const namesQuery = (entity: EntityName): string | undefined => OF_TASKS[entity] ?? ENTITIES[entity].names;

export interface Match extends Resolved {
  /** The names are those of what wraps the thing that was asked for. */
  isAlias?: boolean;
  /** Half or more of the names that fit only mention it, as "JIT compiling Cart.load()" does a cart. */
  isMention?: boolean;
}

/** A class is neither its arrays nor its inner classes. The bases that apps only extend stand for all that are named after them. */
function classesNamed(forms: string[], known: string[]): string[] {
  if (known.includes(forms[0] ?? '')) return forms.slice(0, 1);
  const base =
    /^(activit|fragment$|service$|viewmodel$)/i.exec(forms.at(-1) ?? '') &&
    forms.at(-1)?.replace(/^activit(y|ie)$/i, 'activity');
  if (base) return known.filter((name) => name.toLowerCase().endsWith(base.toLowerCase()));
  const capitalised = forms.map((form) => form.charAt(0).toUpperCase() + form.slice(1));
  return known.filter((name) => [...forms, ...capitalised].some((form) => `.${name}`.endsWith(`.${form}`)));
}

/** A slice is about the words that begin its name, or that make up half of it. Others count only if there is none such. */
function withoutMentions(typed: string, { fit, names }: Resolved): Match {
  const parts = partsOf(typed);
  const about = names.filter(
    (name) =>
      lettersOf(name).startsWith(lettersOf(typed).replace(/s$/, '')) ||
      partsOf(name).length <= 2 * Math.max(parts.length, 2),
  );
  return { fit, names: about.length > 0 ? about : names, isMention: about.length <= names.length / 2 };
}

/** The names that one trace has. Looking them up makes no evidence. */
export class TraceNames {
  readonly #answers = new Map<string, Promise<Cell[][]>>();

  constructor(private readonly query: (sql: string) => Promise<Cell[][]>) {}

  rows(sql: string): Promise<Cell[][]> {
    return remembered(this.#answers, sql, () => this.query(sql));
  }

  async holds(condition: string): Promise<boolean> {
    return Boolean((await this.rows(`SELECT ${condition}`))[0]?.[0]);
  }

  /** The package that the trace is about, as Skills choose it. */
  async app(): Promise<string | undefined> {
    const [row] = await this.rows(APP);
    return row && String(row[0]);
  }

  /** Each name with its unit, if it has one of its own. */
  async of(entity: EntityName): Promise<Map<string, string>> {
    const sql = namesQuery(entity);
    const rows = sql ? await this.rows(`SELECT * FROM (${sql}) LIMIT ${MAX_NAMES}`) : [];
    return new Map(rows.flatMap(([name, unit]) => (name ? [[String(name), String(unit ?? '')]] : [])));
  }

  /** Some system service may have a slice "onDestroy", which is not the app's method. */
  async #areForeign(slices: string[]): Promise<boolean> {
    const app = await this.app();
    const own = `thread_track JOIN thread USING (utid) WHERE upid IN (SELECT upid FROM th_apps WHERE package = ${sqlString(app ?? '')})`;
    const named = `slice WHERE name IN (${slices.map(sqlString).join(', ')}) AND track_id IN (SELECT thread_track.id FROM ${own})`;
    return app !== undefined && !(await this.holds(has(named)));
  }

  async match(entity: EntityName, typed: string): Promise<Match> {
    const known = [...(await this.of(entity)).keys()];
    const singular = typed.replace(/(?<=\w{3})s$/, '');
    const asTyped = resolveName(typed, known);
    const asSingular =
      singular === typed || asTyped.fit >= FIT.segments ? asTyped : resolveName(singular, known);
    const best = asSingular.fit > asTyped.fit ? asSingular : asTyped;
    const direct =
      entity === 'slice' || entity === 'self_time'
        ? withoutMentions(best === asTyped ? typed : singular, best)
        : best;
    const classes = entity === 'heap' || entity === 'object' ? classesNamed([typed, singular], known) : [];
    if (classes.length > 0) return { fit: FIT.letters, names: classes };
    const [asked, ...others] = ENTITIES[entity].aliases?.find(([pattern]) => pattern.test(typed)) ?? [];
    if (
      !asked ||
      (direct.fit >= FIT.letters && !(entity === 'slice' && (await this.#areForeign(direct.names))))
    )
      return direct;
    for (const other of others) {
      const { fit, names } = resolveName(typed.replace(asked, other), known);
      if (fit >= FIT.parts) return { fit: FIT.letters, names, isAlias: true };
    }
    // onStart is not onStartCommand, nor a slip for onStop.
    return direct.fit >= FIT.segments ? direct : { fit: FIT.none, names: [] };
  }
}
