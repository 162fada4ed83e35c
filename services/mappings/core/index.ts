export { checkMapping, traceMapping } from './apply.js';
export { isMappingText } from './format.js';
