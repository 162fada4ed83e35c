export { createSkills, type Skills } from './skills.js';
