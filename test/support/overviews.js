// What `analyze` says of a trace with no Skill named, on the shared engine.
import { Catalog } from '../../dist/services/analysis/skills/catalog.js';
import { overviewOf } from '../../dist/services/trace-tools/core/index.js';
import { CodedError } from '../../dist/services/platform/errors.js';
import { sharedEngine } from './engine.js';

export const idsOf = (runs) => runs.map(({ skillId }) => skillId);

/** The Skill called `broken` fails. `own` are further Skills' files. */
export async function overview(content, params, { broken, own } = {}) {
  const engine = await sharedEngine();
  const catalog = own ? new Catalog(own) : engine.catalog;
  const analyse = async (traceId, id, given) => {
    if (id === broken) throw new CodedError('tool_failed', 'Out of memory.');
    return engine.run(id, traceId, given, catalog);
  };
  return overviewOf({ catalog: async () => catalog, analyse }, await engine.load(content), params);
}
