export { createReports, publishReport, reportIdOf, reportUrl, type Reports, type Source } from './reports.js';
