export { createScenes, type Scenes, type SmartRequest } from './scenes.js';
