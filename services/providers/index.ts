export { createProviders, type Providers } from './providers.js';
export { TEMPLATES } from './templates.js';
