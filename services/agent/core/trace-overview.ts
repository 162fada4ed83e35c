// What `tracehound analyze` says first of a trace, for a model.
import type { Analysed } from '../../analysis/skills/present.js';
import type { Row } from '../../analysis/skills/rows.js';
import { CodedError } from '../../platform/errors.js';
import { overviewOf } from '../../trace-tools/core/index.js';
import type { Fieldwork } from './fieldwork.js';

const MAX_FINDINGS = 4;

export async function overview(fieldwork: Fieldwork, app?: string): Promise<object> {
  const { catalog, current } = fieldwork.workbench;
  if (!current) throw new CodedError('invalid_parameter', 'This run has no current trace.');
  // The overview trims what its reports repeat, and evidence must be what the Skill gave.
  const calls = new Map<string, { params: Row; whole: Analysed }>();
  const analyser = {
    concurrency: 1,
    catalog: () => Promise.resolve(catalog),
    async analyse(_traceId: string, skillId: string, params: Row): Promise<Analysed> {
      const analysed = await current.runSkill(skillId, params, fieldwork.signal);
      calls.set(skillId, { params, whole: analysed });
      return analysed;
    },
  };
  const { reports, asides, guide, failures, success } = await overviewOf(
    analyser,
    current.id,
    app ? { package: app } : {},
  );

  /** Only the runs that are shown become evidence. Rows keep their index, which a citation needs. */
  function present(analysed: Analysed): object {
    const { params = {}, whole = analysed } = calls.get(analysed.skillId) ?? {};
    const { meta, data } = fieldwork.adoptAsCall(params, whole).statements;
    const said = [...data.rows.entries()].filter(([, [, kind]]) => kind !== 'suggestion' && kind !== 'info');
    const shown = said.slice(0, 1 + MAX_FINDINGS);
    return {
      skillId: analysed.skillId,
      statements: {
        id: meta.evidenceRefId,
        rowCount: data.rows.length,
        columns: data.columns,
        rows: Object.fromEntries(shown),
      },
    };
  }

  return {
    success,
    contents: current.quality.contents,
    worstFirst: reports.map(present),
    alsoMeasured: asides.map(present),
    guide,
    failures,
    more: "invoke_skill gives a Skill's advice and tables.",
  };
}
