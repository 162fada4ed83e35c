import { APP } from '../support/scenes.js';
import { blockedTrace } from '../support/tool-scenes.js';

const SHORTCUTS = [
  ...['Startup', 'Scrolling', 'Memory', 'Cpu', 'Surfaceflinger', 'Binder', 'Navigation', 'ClickResponse'].map(
    (name) => `run${name}Shortcut`,
  ),
  'answerInput',
  'answerBufferFlow',
  'answerSystemserver',
];

export default async function rows({ owner, newTrace }) {
  // With waits and samples, so that generated options reach the code that uses them.
  const traceId = await newTrace(blockedTrace().content);
  const [[threadStateId]] = await owner.rows(
    traceId,
    "SELECT id FROM thread_state WHERE state = 'S' AND dur > 0 ORDER BY ts LIMIT 1",
  );

  const viewer = { role: 'viewer' };
  const inBody = (json) => ({ ...viewer, names: true, json: { traceId, ...json } });
  const inPath = (json) => ({ ...viewer, names: true, params: { traceId }, json });
  return {
    runSql: inBody({ sql: 'SELECT 1' }),
    listSqlTables: viewer,
    listSqlFunctions: viewer,
    listSqlSkills: viewer,
    getSqlTable: { ...viewer, params: { tableName: 'slice' } },
    ...Object.fromEntries(SHORTCUTS.map((id) => [id, inBody()])),
    answerWithSql: inBody({ question: 'Who uses the CPU?' }),

    runTemplateForQuestion: inBody({ question: 'Why is it blocked?' }),
    runFourQuadrant: inBody(),
    runCpuCore: inBody({ packageName: APP }),
    runFrameStats: inBody(),

    getFlameAvailability: inPath(),
    analyseFlameGraph: inPath({}),
    summariseFlameGraph: inPath({}),
    drawFlameGraph: inPath(),
    showFlameGraph: inPath(),
    exportFlameGraph: inPath(),
    analyseCriticalPath: inPath({ threadStateId }),
  };
}
