/** `/metrics` has a token of its own, which the cluster test covers. */
export default () => ({ getReadiness: { isPublic: true }, getPrometheusMetrics: { isPublic: true } });
