export { createSharing, type Sharing } from './distribution.js';
