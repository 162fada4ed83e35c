export { deepLink, frameSpot, type DeepLink } from './deep-link.js';
export { describeLink, handOver } from './hand-over.js';
