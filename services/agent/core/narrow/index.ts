export {
  answerNarrowly,
  quoted,
  understand,
  type Given,
  type NarrowAnswer,
  type Understanding,
} from './answer.js';
export { PACKAGE } from './binding.js';
export type { Desk } from './desk.js';
export { scenesByTimeLost } from './lost-time.js';
export { isFlagged, type Token } from './meaning.js';
export { askOf, type Reading } from './reading.js';
export { MAX_LENGTH, tokensOf } from './tokens.js';
export { Voice } from './voice.js';
