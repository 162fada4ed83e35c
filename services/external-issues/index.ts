export { createExternalIssues } from './external-issues.js';
