export { createWindows } from './windows.js';
