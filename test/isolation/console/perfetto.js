import { reading } from '../../support/rows.js';

export default function rows({ traceId }) {
  return {
    'GET ~/traces/:id/perfetto': { ...reading({ id: traceId }), query: { ts: '100050000000', dur: '1' } },
  };
}
