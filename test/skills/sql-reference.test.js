// The SQL package describes all that it makes public, and the descriptions match what the engine creates.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { localTrace } from '../../dist/cli/local-trace.js';
import { startAnalysis } from '../../dist/services/analysis/analysis.js';
import { builtInSqlPackage } from '../../dist/services/analysis/skills/catalog.js';
import { definitionsIn } from '../../dist/services/analysis/sql/definitions.js';
import { sqlLibrary } from '../../dist/services/analysis/sql/library.js';
import { searchLibrary } from '../../dist/services/trace-tools/core/index.js';
import { loadConfig } from '../../dist/services/platform/config.js';
import { sampleTrace } from '../support/scenes.js';
import t from '../support/tap.js';

const { modules } = builtInSqlPackage();
const isPublic = (name) => !name.startsWith('_');
const definitions = modules.flatMap(definitionsIn).filter(({ name }) => isPublic(name));

function gapsIn({ name, description, columns, parameters, returns }) {
  const fields = [...(columns ?? []), ...(parameters ?? [])];
  return [
    !description && `${name} has no comment`,
    !returns && !columns?.length && `${name} declares no columns`,
    returns && !returns.description && `${name} does not say what it returns`,
    ...fields.map((field) => !field.description && `${name}.${field.name} has no comment`),
  ].filter(Boolean);
}

t.test('every module, and every public table, view, function and macro, is described', async (t) => {
  const created = modules.flatMap(({ sql }) =>
    [...sql.matchAll(/\bCREATE\s[A-Z\s]*?(?:TABLE|VIEW|FUNCTION|MACRO)\s+(\w+)/gi)].map(([, name]) => name),
  );
  t.strictSame(
    definitions.map(({ name }) => name),
    created.filter(isPublic),
    'none escapes the check',
  );
  t.strictSame(
    definitions.filter(({ name }) => !name.startsWith('th_')),
    [],
  );
  t.strictSame(
    modules.filter(({ sql }) => !/^-- \w/.test(sql)).map(({ name }) => name),
    [],
  );
  t.strictSame(definitions.flatMap(gapsIn), []);
});

t.test('a comment above a field or beside it describes that field alone', async (t) => {
  const sql = `CREATE PERFETTO TABLE th_bare AS SELECT 1 AS a;
-- Mixed.
CREATE PERFETTO TABLE th_mixed(
  -- Above (with brackets).
  a LONG,
  b JOINID(slice.id), -- Beside, on its line.
  c STRING,
  d BOOL              -- The last.
) AS SELECT 1;
CREATE PERFETTO MACRO th_macro(x Expr) RETURNS Expr AS $x;`;
  const found = definitionsIn({ name: 'tracehound.test', sql });
  t.strictSame(found[1].columns, [
    { name: 'a', type: 'LONG', description: 'Above (with brackets).' },
    { name: 'b', type: 'JOINID(slice.id)', description: 'Beside, on its line.' },
    { name: 'c', type: 'STRING', description: undefined },
    { name: 'd', type: 'BOOL', description: 'The last.' },
  ]);
  t.strictSame(found.flatMap(gapsIn), [
    'th_bare has no comment',
    'th_bare declares no columns',
    'th_mixed.c has no comment',
    'th_macro has no comment',
    'th_macro does not say what it returns',
    'th_macro.x has no comment',
  ]);
});

t.test(
  'each table has the columns that it declares, in that order, and each JOINID joins a column',
  async (t) => {
    const folder = mkdtempSync(join(tmpdir(), 'sql-reference-'));
    const analysis = await startAnalysis(loadConfig().engine);
    t.teardown(() => analysis.engine.close().then(() => rmSync(folder, { recursive: true })));
    writeFileSync(join(folder, 'trace'), sampleTrace());
    await analysis.engine.withTrace(
      await localTrace(analysis, join(folder, 'trace')),
      {},
      async (session) => {
        await session.query('INCLUDE PERFETTO MODULE tracehound.*');
        const columnsOf = async (table) => (await session.query(`SELECT * FROM ${table} LIMIT 0`)).columns;
        const tables = definitions.filter(({ type }) => type === 'table' || type === 'view');
        for (const { name, columns } of tables)
          t.strictSame(
            await columnsOf(name),
            columns.map(({ name }) => name),
            name,
          );
        const types = new Set(tables.flatMap(({ columns }) => columns.map(({ type }) => type)));
        for (const [type, table, column] of [...types].join().matchAll(/JOINID\((\w+)\.(\w+)\)/g))
          t.ok((await columnsOf(table)).includes(column), type);
      },
    );
  },
);

t.test('schema look-up gives the descriptions, and searches them', async (t) => {
  const library = await sqlLibrary();
  t.strictSame(
    library.find('th_launches').columns.find(({ name }) => name === 'clock_ts'),
    {
      name: 'clock_ts',
      type: 'TIMESTAMP',
      description: 'Where Macrobenchmark starts its clock.',
    },
  );
  t.strictSame(library.find('th_next_frame').returns, {
    type: 'LONG',
    description: 'An id of th_frames, or null.',
  });
  t.strictSame(
    (await searchLibrary({ q: 'vendors trip', category: 'tracehound' })).map(({ name }) => name),
    ['th_temperatures'],
  );
});
