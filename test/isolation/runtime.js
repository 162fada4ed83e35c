import { admin } from '../support/rows.js';

export default () => ({
  getRuntimeHealth: admin,
  getDebug: admin,
  getRuntime: admin,
});
