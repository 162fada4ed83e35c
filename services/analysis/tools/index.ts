export { queryWithModules, sqlLibrary, type SchemaQuery } from './sql-library.js';
export { analyseCriticalPath, describeCriticalPath } from './critical-path.js';
export { analyseFlame, describeFlame, flameAvailability, type FlameAvailability } from './flame-analysis.js';
export { flameSvg } from './flame-svg.js';
export { windowParams, type RunSkill } from './runs.js';
export { runTemplate, templateFor, type TemplateName, type TemplateResult } from './templates.js';
