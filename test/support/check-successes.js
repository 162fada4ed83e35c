// Runs once after the tests: each operation of the contract must have answered one of them with a success.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { operations } from './contract.js';
import { SUCCESSES } from './successes.js';

// A legacy path has the handler of its workspace path.
const handlerOf = (operationId) => operationId.replace(/Legacy$/, '');
const succeeded = new Set(readFileSync(SUCCESSES, 'utf8').split('\n').map(handlerOf));
const untested = operations.filter(({ operationId }) => !succeeded.has(handlerOf(operationId)));
const listed = untested.map(({ method, path }) => `${method} ${path}`).join('\n');
assert(untested.length === 0, `No test got a success from:\n${listed}`);
console.log(`# Each of the ${operations.length} operations answered a test with a success.`);
