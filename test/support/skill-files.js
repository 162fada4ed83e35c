import { stringify } from 'yaml';

export const skill = (name, fields) => ({
  [`composite/${name}.skill.yaml`]: stringify({
    name,
    version: 1,
    type: 'composite',
    meta: { display_name: name, description: name },
    ...fields,
  }),
});
export const query = (id, sql, fields) => ({ id, type: 'atomic', sql, display: true, ...fields });

/** `endless` never ends on a trace that reports full display. */
export const ENDLESS_SKILL = skill('endless', {
  sql: "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE EXISTS (SELECT 1 FROM slice WHERE name GLOB 'report*')) SELECT count() AS n FROM n",
});
