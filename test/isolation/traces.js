import { formWith } from '../support/client.js';

export default function rows({ traceId, traceContent, newTrace }) {
  const viewer = { role: 'viewer' };
  const ofTrace = { ...viewer, names: true, params: { id: traceId } };
  return {
    uploadTrace: { role: 'analyst', form: () => formWith(traceContent) },

    listTraces: viewer,
    getTraceHealth: viewer,
    getTraceStats: viewer,
    getTrace: ofTrace,
    downloadTrace: ofTrace,
    tagTrace: { ...ofTrace, role: 'analyst', json: { tags: { version: '4.2' } } },
    cleanUpTraces: { role: 'workspace_admin', refusedAs: 404, order: 1 },
    deleteTrace: {
      role: 'analyst',
      names: true,
      isOwnersOnly: true,
      fresh: async () => ({ params: { id: await newTrace() } }),
    },
  };
}
