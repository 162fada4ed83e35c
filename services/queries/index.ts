export { helpQueries, queryKind } from './job.js';
export { createQueries, type Queries } from './queries.js';
