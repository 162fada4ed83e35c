export { createSkillLibrary, type SkillLibrary } from './skill-library.js';
