import fc from 'fast-check';
import { generate } from 'json-schema-faker';
import { contract } from './contract.js';

const SAMPLES = 6;

/** What has broken servers before. */
const HOSTILE = [
  '',
  ' ',
  '\0',
  'a\0b',
  '\ud800',
  '启动',
  "'; --",
  '../..',
  '%',
  '__proto__',
  'constructor',
  'x'.repeat(900),
  '-1',
  '1e400',
  '9223372036854775808',
  '0000-00-00',
  -1,
  0,
  0.5,
  2 ** 31,
  2 ** 53,
  1e300,
  null,
  true,
  [],
  [[]],
  [null],
  {},
  { '\0': '\0' },
];

export function inlined(node, depth = 0) {
  if (Array.isArray(node)) return node.map((item) => inlined(item, depth));
  if (typeof node !== 'object' || node === null) return node;
  if (!node.$ref)
    return Object.fromEntries(Object.entries(node).map(([key, value]) => [key, inlined(value, depth)]));
  const [kind, name] = node.$ref.split('/').slice(-2);
  return depth > 6 ? {} : inlined(contract.components[kind][name], depth + 1);
}

const samplesOf = (schema) =>
  Promise.all(
    Array.from({ length: SAMPLES }, (_, seed) =>
      generate(schema, { seed: seed + 1, optionalsProbability: 0.6, maxItems: 3, maxLength: 40 }),
    ),
  );

const leavesOf = (value, path) => [
  path,
  ...(typeof value === 'object' && value !== null
    ? Object.keys(value).flatMap((key) => leavesOf(value[key], [...path, key]))
    : []),
];

function withValue(holder, [key, ...rest], value) {
  const copy = Array.isArray(holder) ? [...holder] : { ...holder };
  copy[key] = rest.length > 0 ? withValue(holder[key], rest, value) : value;
  return copy;
}

/**
 * Requests for an operation: samples of its schemas, mixed with a request that names real objects so
 * that they get past the look-up, and most of them with one hostile value.
 */
export async function requestsFor({ requestBody, parameters = [] }, real) {
  const bodySchema = inlined(requestBody)?.content['application/json']?.schema;
  const inQuery = inlined(parameters).filter((parameter) => parameter.in === 'query');
  const querySchema = {
    type: 'object',
    additionalProperties: false,
    properties: Object.fromEntries(inQuery.map(({ name, schema }) => [name, schema])),
  };
  const bodies = bodySchema ? await samplesOf(bodySchema) : [undefined];
  const queries = await samplesOf(querySchema);

  const plausible = fc.constantFrom(
    ...queries.flatMap((query, index) => {
      const json = bodies[index];
      return [
        { ...real, query, json },
        { ...real, query: { ...query, ...real.query }, json: json && { ...json, ...real.json } },
        { ...real, query: { ...query, ...real.query } },
      ];
    }),
  );
  const damaged = plausible.chain((request) => {
    const inText = ['params', 'query'].flatMap((part) =>
      Object.keys(request[part] ?? {}).map((name) => [part, name]),
    );
    const places = [...inText, ...(request.json ? leavesOf(request.json, ['json']) : [])];
    if (places.length === 0) return fc.constant(request);
    return fc
      .tuple(fc.constantFrom(...places), fc.constantFrom(...HOSTILE))
      .map(([place, value]) => withValue(request, place, place[0] === 'json' ? value : String(value) || '-'));
  });
  return fc.oneof(plausible, { arbitrary: damaged, weight: 3 });
}
