import { builtInSqlPackage } from '../../dist/services/analysis/skills/catalog.js';
import { definitionsIn } from '../../dist/services/analysis/sql/definitions.js';
import { code, inline, table } from './markdown.js';

const SUFFIXES = { function: '()', table_function: '()', macro: '!' };

/** A comment as Markdown, in which the package's names are code and the manual's pages are links. */
const prose = (text) =>
  inline(
    text.replaceAll(/`[^`]*`|\bth_\w+(!|\(\))?/g, (name) => (name.startsWith('`') ? name : code(name))),
  ).replaceAll(/docs\/(\w+\/([\w-]+)\.md)/g, '[$2](../$1)');

const fieldTable = (heading, fields = []) =>
  table(
    [heading, 'Type', 'Meaning'],
    fields.map(({ name, type, description = '' }) => [code(name), type, prose(description)]),
  );

const titleOf = ({ name, type }) => code(name + (SUFFIXES[type] ?? ''));

const definitionSection = ({ description = '', parameters, columns, returns, ...naming }) =>
  [
    `### ${titleOf(naming)}`,
    prose(description),
    fieldTable('Argument', parameters),
    fieldTable('Column', columns),
    returns ? `Returns ${returns.type}. ${prose(returns.description ?? '')}` : '',
  ].join('\n\n');

export function page() {
  const modules = builtInSqlPackage().modules.map((module) => ({
    name: module.name,
    about: prose(/^(--.*\n)*/.exec(module.sql)[0].replaceAll(/^--/gm, '')),
    definitions: definitionsIn(module).filter(({ name }) => !name.startsWith('_')),
  }));
  const index = modules.map(({ name, definitions }) => [
    `[${code(name)}](#${name.replace('.', '')})`,
    definitions.map(titleOf).join(', '),
  ]);
  const sections = modules.flatMap(({ name, about, definitions }) => [
    `## ${name}`,
    about,
    ...definitions.map(definitionSection),
  ]);
  return `# SQL modules

<!-- Generated from skills/sql by \`npm run generate\`. -->

[skills/sql](../../skills/sql) is the PerfettoSQL package \`tracehound\`. It holds what several [Skills](../topics/skills.md) share, on
top of Perfetto's standard library. A module takes no parameters, so its tables are built once for a loaded trace.

A Skill lists the modules that it needs under \`prerequisites.modules\`. [Free SQL](../topics/trace-tools.md#sql) includes them by
itself:

\`\`\`sql
SELECT cause, sum(dur) / 1e6 AS ms FROM th_launch_segments GROUP BY cause ORDER BY ms DESC
\`\`\`

Times are nanoseconds unless a column's name says otherwise. A name with \`!\` is a macro, and one with \`()\` a function.
The types are Perfetto's: a BOOL is 0 or 1, and a JOINID names the column that it joins. A value that the trace does not
give is null. Names that begin with \`_th_\` are private to the package.

${table(['Module', 'Defines'], index)}

${sections.join('\n\n')}

## Fragments

SQL that depends on a Skill's parameters is in [skills/fragments](../../skills/fragments). Most Skills that take \`package\`,
\`start_ts\` and \`end_ts\` begin with \`requested_scope.sql\`:

| CTE | Holds |
| --- | --- |
| \`asked\` | The range as \`lo\` and \`hi\`, and \`range_missing\` if it lies outside the trace |
| \`asked_processes\`, \`asked_app\` | The processes of \`package\`, and \`app_missing\` if there is none |
| \`requested_processes\`, \`request\` | The same, but with no \`package\` Macrobenchmark's target, or else every process |
`;
}
