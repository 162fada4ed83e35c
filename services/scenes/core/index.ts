export { STORY_RECORDERS, type StoryEvent } from './events.js';
