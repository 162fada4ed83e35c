export { searchLibrary } from './library-search.js';
export { overviewOf, type Overview } from './overview/overview.js';
export { overviewBody, overviewPage } from './overview/page.js';
export { threadProfile } from './profile.js';
export { alone, flameOptionsOf, flamesOf } from './report.js';
export { toSpeedscope } from './speedscope.js';
