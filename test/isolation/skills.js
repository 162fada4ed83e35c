export default function rows({ traceId }) {
  const viewer = { role: 'viewer' };
  const onTrace = (json, params) => ({ ...viewer, names: true, params, json: { traceId, ...json } });
  const skill = { skillId: 'startup_analysis' };
  return {
    listSkills: viewer,
    getSkill: { ...viewer, params: skill },
    executeSkill: onTrace({}, skill),
    runSql: onTrace({ sql: 'SELECT 1' }),
    ...{
      listSqlTables: viewer,
      listSqlFunctions: viewer,
      getSqlTable: { ...viewer, params: { tableName: 'slice' } },
    },
  };
}
