import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import ajvFormats from 'ajv-formats';
import { loadContract } from '../../dist/schemas/contract.js';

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

function operationAt(method, url) {
  const matches = ({ path }) =>
    new RegExp(`^${path.replaceAll(/{\w+}/g, '[^/]+')}/?$`).test(url.split('?')[0]);
  const candidates = operations.filter((operation) => operation.method === method && matches(operation));
  return candidates.sort((a, b) => a.path.split('{').length - b.path.split('{').length)[0];
}

/** Throws unless a JSON reply is one that the contract allows. */
export function checkAgainstContract(method, url, status, body) {
  const declared = status >= 400 ? { $ref: '/Failure' } : operationAt(method, url)?.responses[status];
  const response = declared?.$ref ? contract.components.responses[declared.$ref.split('/').at(-1)] : declared;
  const schema = response?.content?.['application/json']?.schema;
  assert(schema, `The contract has no JSON reply ${status} to ${method} ${url}`);
  if (!validators.has(schema)) {
    validators.set(schema, ajv.compile(JSON.parse(JSON.stringify(schema).replaceAll('"#/', '"contract#/'))));
  }
  const validate = validators.get(schema);
  assert(validate(body), `${method} ${url} breaks the contract: ${ajv.errorsText(validate.errors)}`);
}
