export type { Sources } from './sources.js';
export { parseOutline, type Declaration, type Grammar, type Outline } from './declarations.js';
export { agreesWithPackage, referencesIn, type SourceReference } from './names.js';
