export {
  createReports,
  publishReport,
  reportIdOf,
  reportUrl,
  type Reports,
  type ReportSource,
} from './reports.js';
