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

/** What a `$ref` stands for. */
export function resolved(node) {
  const [kind, name] = node?.$ref?.split('/').slice(-2) ?? [];
  return name ? contract.components[kind][name] : node;
}

/** The error codes that an operation lists under a status. */
export const codesOf = (operation, status) =>
  resolved(operation.responses[status])?.content['application/json'].schema.allOf[1].properties.code.enum ??
  [];

/** Throws unless a JSON reply is one that the contract allows. */
export function checkAgainstContract(method, url, status, body) {
  const operation = operationAt(method, url);
  if (status >= 400) {
    checkAgainstSchema('Failure', body);
    // A path that is no operation's has no list.
    if (!operation || codesOf(operation, status).includes(body.code)) return;
    assert.fail(`The x-errors of ${operation.operationId} lack ${status} ${body.code}: ${body.error}`);
  }
  const schema = resolved(operation?.responses[status])?.content?.['application/json']?.schema;
  assert(schema, `The contract has no JSON reply ${status} to ${method} ${url}`);
  checkAgainst(schema, body, `${method} ${url}`);
}

const alternativesOf = (schema) => resolved(schema).oneOf?.flatMap(alternativesOf) ?? [resolved(schema)];

/** The same for an event of a stream. Its alternative is picked by name, so that a failure tells of that one alone. */
export function checkEvent(url, { event, data }) {
  const { schema } = operationAt('GET', url).responses[200].content['text/event-stream'];
  const own = alternativesOf(schema).find(({ properties: { event: names } }) =>
    (names.enum ?? [names.const]).includes(event),
  );
  assert(own, `The contract has no event ${event} at ${url}`);
  checkAgainst(own, { event, data }, `The event ${event} at ${url}`);
}

/** The same for a value that did not come as a reply, by the name of its schema. */
export const checkAgainstSchema = (name, value) =>
  checkAgainst(contract.components.schemas[name], value, name);

export function checkAgainst(schema, value, subject) {
  if (!validators.has(schema)) {
    validators.set(schema, ajv.compile(JSON.parse(JSON.stringify(schema).replaceAll('"#/', '"contract#/'))));
  }
  const validate = validators.get(schema);
  assert(validate(value), `${subject} breaks the contract: ${ajv.errorsText(validate.errors)}`);
}
