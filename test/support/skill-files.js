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
