export { collect } from './collect.js';
export { layoutOf } from './layout.js';
export { groupedNotes, notesOf, type Note } from './notes.js';
export { askTrace, type Part, type Question } from './part.js';
export { checkTraces } from './tally.js';
