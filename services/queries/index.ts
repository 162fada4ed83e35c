export { helpQueries, queryKind } from './job.js';
export { dropUnreadRows } from './parts.js';
export { createQueries, type Queries } from './queries.js';
