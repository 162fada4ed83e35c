export { checkMapping, FITS_NO_APP, traceMapping } from './apply.js';
export { isMappingText } from './format.js';
