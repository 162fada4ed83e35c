import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import ajvFormats from 'ajv-formats';
import { loadContract } from '../../dist/plugins/contract/load.js';

export const contract = process.env.TEST_CONTRACT
  ? JSON.parse(readFileSync(process.env.TEST_CONTRACT, 'utf8'))
  : loadContract('test');
/** Each test process compiles many schemas, to use each a few times. The linter validates them. */
const QUICK_TO_COMPILE = { validateSchema: false, inlineRefs: false, code: { optimize: false } };
const ajv = ajvFormats(new Ajv2020({ strict: false, ...QUICK_TO_COMPILE })).addSchema(
  { components: contract.components },
  'contract',
);
const validators = new Map();

export const operations = Object.entries(contract.paths).flatMap(([path, item]) =>
  Object.entries(item)
    .filter(([method]) => method !== 'parameters')
    .map(([method, operation]) => ({ ...operation, path, method: method.toUpperCase() })),
);

/** The path with the fewest parameters comes first, as in the router. */
const routes = operations
  .toSorted((a, b) => a.path.split('{').length - b.path.split('{').length)
  .map((operation) => [new RegExp(`^${operation.path.replaceAll(/{\w+}/g, '[^/?]+')}/?(\\?|$)`), operation]);

const operationAt = (method, url) =>
  routes.find(([pattern, operation]) => operation.method === method && pattern.test(url))?.[1];

/** Throws unless a JSON reply is one that the contract allows. */
export function checkAgainstContract(method, url, status, body) {
  const declared = status >= 400 ? { $ref: '/Failure' } : operationAt(method, url)?.responses[status];
  const response = declared?.$ref ? contract.components.responses[declared.$ref.split('/').at(-1)] : declared;
  const schema = response?.content?.['application/json']?.schema;
  assert(schema, `The contract has no JSON reply ${status} to ${method} ${url}`);
  checkAgainst(schema, body, `${method} ${url}`);
}

/** The same for a value that did not come as a reply, by the name of its schema. */
export const checkAgainstSchema = (name, value) =>
  checkAgainst(contract.components.schemas[name], value, name);

function checkAgainst(schema, value, subject) {
  if (!validators.has(schema)) {
    validators.set(schema, ajv.compile(JSON.parse(JSON.stringify(schema).replaceAll('"#/', '"contract#/'))));
  }
  const validate = validators.get(schema);
  assert(validate(value), `${subject} breaks the contract: ${ajv.errorsText(validate.errors)}`);
}
