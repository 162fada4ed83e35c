// A trace's report within a page: at once if it is at hand, and else when it has been made.
import type { FastifyRequest } from 'fastify';
import { Type } from 'typebox';
import type { Content } from '../../services/analysis/html/html.js';
import { overviewBody } from '../../services/trace-tools/core/index.js';
import type { ReportRequest, TraceReport } from '../../services/trace-tools/index.js';
import type { Services } from '../../services/start.js';
import { belowTitle, deferred } from '../kit/parts.js';
import type { View } from '../kit/view.js';
import { spotLinks } from '../perfetto/links.js';

/** Long enough to read stored results, and too short to seem stuck. */
const PATIENCE_MS = 500;

export const WAIT = { wait: Type.Optional(Type.Boolean()) };

/** The one place where the console shows what Skills found in a trace. */
export const reportBody = (view: View, traceId: string, { overview, flames }: TraceReport): Content =>
  belowTitle(overviewBody(overview, flames, { link: spotLinks(view, traceId) }));

/** Gives nothing if it takes long. The work goes on, and the request that `waitingFor` brings about joins it. */
export async function reportIfQuick(
  { traceTools }: Pick<Services, 'traceTools'>,
  { actor, abandoned, query }: FastifyRequest,
  wanted: ReportRequest,
): Promise<TraceReport | undefined> {
  if ((query as { wait?: boolean }).wait) return traceTools.report(actor, wanted, abandoned);
  const patience = AbortSignal.timeout(PATIENCE_MS);
  return traceTools.report(actor, wanted, patience).catch((error: unknown) => {
    if (error !== patience.reason) throw error;
    return undefined;
  });
}

export const waitingFor = ({ view }: FastifyRequest, text: string): Content =>
  deferred(view.here({ wait: true }), `${text} A large trace can take a minute.`);
