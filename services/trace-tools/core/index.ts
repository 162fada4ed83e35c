export { threadProfile } from './profile.js';
export { alone, flameOptionsOf, flamesOf } from './report.js';
export { toSpeedscope } from './speedscope.js';
