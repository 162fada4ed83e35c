/** `/metrics` has a token of its own, which foundation.test.js covers. */
export default () => ({ getReadiness: { isPublic: true }, getPrometheusMetrics: { isPublic: true } });
