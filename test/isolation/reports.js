import { reading } from '../support/rows.js';

export default ({ comparison, newComparison }) => ({
  getReport: reading({ reportId: comparison.reportId }),
  exportReport: reading({ reportId: comparison.reportId }),
  deleteReport: {
    role: 'workspace_admin',
    names: true,
    fresh: async () => ({ params: { reportId: (await newComparison()).reportId } }),
  },
});
