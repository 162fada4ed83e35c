export { EXPORT_FORMATS } from './files.js';
export { exportLarge, exportOf, type ExportKind } from './large.js';
