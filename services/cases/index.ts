export { createCases, type Cases } from './cases.js';
