export { connectionInUse } from './connection.js';
export { createProviders, type Providers } from './providers.js';
export { TEMPLATES } from './templates.js';
