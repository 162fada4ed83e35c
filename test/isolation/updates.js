import { admin } from '../support/rows.js';

export const settings = { SMARTPERFETTO_UPDATE_CHECK: 'off' };

export default () => ({
  getUpdateStatus: admin,
  checkForUpdate: admin,
});
