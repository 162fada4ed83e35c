export { queryWithModules, sqlLibrary, type SchemaQuery } from './sql-library.js';
