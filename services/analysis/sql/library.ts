import type { SqlDefinition } from '../../../schemas/generated/trace-tools/sql.js';
import { distinct } from '../../platform/collections.js';
import type { SqlPackage } from '../engine/calls.js';
import type { Table } from '../engine/rpc.js';
import type { TraceFile } from '../engine/session.js';
import { builtInSqlPackage, type Catalog } from '../skills/catalog.js';
import { definitionsIn } from './definitions.js';
import { readEngineModules, type SqlModule } from './engine-modules.js';
import { withNearNames } from './near-names.js';
import { referencesIn } from './references.js';

const INCLUDE = /^INCLUDE PERFETTO MODULE ([\w.]+);/gm;
const CREATED = /^CREATE (?:\w+ )*?(?:TABLE|VIEW|FUNCTION|MACRO) (\w+)/;

/** Everything that SQL can name in Perfetto's standard library and in the `tracehound` package. */
export class SqlLibrary {
  readonly #byName = new Map<string, SqlDefinition>();
  readonly #includes = new Map<string, string[]>();
  /** The statement that creates each name outside the prelude. */
  readonly #statements = new Map<string, string>();

  constructor(modules: SqlModule[]) {
    for (const module of modules) {
      this.#includes.set(
        module.name,
        [...module.sql.matchAll(INCLUDE)].map(([, name = '']) => name),
      );
      for (const statement of module.name.startsWith('prelude.') ? [] : module.sql.split(/^(?=CREATE )/m)) {
        const name = CREATED.exec(statement)?.[1];
        if (name) this.#statements.set(name.toLowerCase(), statement);
      }
      for (const definition of definitionsIn(module)) {
        const key = definition.name.toLowerCase();
        if (!this.#byName.has(key) || !definition.module) this.#byName.set(key, definition);
      }
    }
  }

  find(name: string): SqlDefinition | undefined {
    return this.#byName.get(name.toLowerCase());
  }

  /** The public definitions. */
  all(): SqlDefinition[] {
    return [...this.#byName.values()].filter(({ name }) => !name.startsWith('_'));
  }

  /** The engine's own tables and functions that queries use, directly or through those of any module. */
  engineNamesBehind(queries: string[]): string[] {
    const names = new Set(queries.flatMap((sql) => referencesIn(sql).names));
    for (const name of names)
      for (const used of referencesIn(this.#statements.get(name) ?? '').names) names.add(used);
    return [...names].filter((name) => !this.#statements.has(name));
  }

  /** The modules that the SQL uses and does not include, directly or through another. */
  missingModules(sql: string): string[] {
    const { names, includes } = referencesIn(sql);
    const prefixes = includes.filter((name) => name.endsWith('*')).map((name) => name.slice(0, -1));
    const byWildcard = [...this.#includes.keys()].filter((name) =>
      prefixes.some((start) => name.startsWith(start)),
    );
    const present = new Set([...includes, ...byWildcard]);
    for (const module of present) this.#includes.get(module)?.forEach((name) => present.add(name));
    return distinct(names.map((name) => this.find(name)?.module)).filter((module) => !present.has(module));
  }
}

const libraries = new WeakMap<SqlPackage, Promise<SqlLibrary>>();

/** Built on first use, once for the process. */
export function sqlLibrary(own = builtInSqlPackage()): Promise<SqlLibrary> {
  const library =
    libraries.get(own) ?? readEngineModules().then((modules) => new SqlLibrary([...modules, ...own.modules]));
  libraries.set(own, library);
  return library;
}

/** Free SQL behind the modules that it needs, with no line break, so that errors name the lines that the caller wrote. */
export async function withModules(
  sql: string,
  own?: SqlPackage,
): Promise<{ text: string; modules: string[] }> {
  const modules = (await sqlLibrary(own)).missingModules(sql);
  return { text: modules.map((module) => `INCLUDE PERFETTO MODULE ${module}; `).join('') + sql, modules };
}

/** Runs free SQL, having included the modules that it needs. */
export async function queryWithModules(
  analysis: {
    catalog: Catalog;
    query(trace: TraceFile, sql: string, signal?: AbortSignal, isOurs?: boolean): Promise<Table>;
  },
  trace: TraceFile,
  sql: string,
  signal?: AbortSignal,
  isOurs?: boolean,
): Promise<Table & { stdlibInjectedModules: string[] }> {
  const own = analysis.catalog.builtIn.sqlPackage();
  const { text, modules } = await withModules(sql, own);
  const table = await analysis.query(trace, text, signal, isOurs).catch(async (error: unknown) => {
    throw withNearNames(error, sql, (await sqlLibrary(own)).all());
  });
  return { ...table, stdlibInjectedModules: modules };
}
