export { profileSection } from './flame-figure.js';
export { PROFILE_SKILLS, threadProfile } from './profile.js';
export type { RunSkill } from './runs.js';
export { toSpeedscope } from './speedscope.js';
