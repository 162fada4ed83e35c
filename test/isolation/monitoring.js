import { open } from '../support/rows.js';

export default () => ({
  getHealth: open,
  getContract: open,
  getReadiness: open,
  // It has a token of its own, which test/monitoring covers.
  getPrometheusMetrics: open,
});
