export { collect } from './collect.js';
export { layoutOf } from './layout.js';
export { describeEmpty, groupedNotes, notesOf, type Note, type QueryResult } from './notes.js';
export { askTrace, type Part, type Question } from './part.js';
export { checkTraces } from './tally.js';
