export { createReports, publishReport, reportIdOf, reportUrl, type ReportSource } from './reports.js';
