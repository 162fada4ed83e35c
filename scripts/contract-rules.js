// What a generated client and a reader of /docs need of the contract, and no general linter asks for.

/** Every object in the document, with its path. An example's data is no part of the contract's own structure. */
function* nodesOf(node, path) {
  if (typeof node !== 'object' || node === null) return;
  yield [node, path];
  for (const [key, child] of Object.entries(node)) {
    const isExample = /^examples?$/.test(key) && path.at(-1) !== 'properties';
    if (!isExample) yield* nodesOf(child, [...path, key]);
  }
}

const RULES = [
  {
    // A generator types it as an object that can have no field.
    isBroken: ({ type, properties = {}, additionalProperties }) =>
      [type].flat().includes('object') &&
      Object.keys(properties).length === 0 &&
      additionalProperties === undefined,
    advice: 'is a bare object. Give it properties, or mark it open with `additionalProperties: true`.',
  },
  {
    // A generator takes a component's field with a default to be always present, in a request too.
    isBroken: ({ properties = {}, required = [] }, path) =>
      path[0] === 'components' &&
      Object.entries(properties).some(
        ([name, field]) => field.default !== undefined && !required.includes(name),
      ),
    advice:
      'has an optional field with a `default`. Apply it in the service, and tell it in the description.',
  },
  {
    isBroken: ({ example }, path) =>
      path.at(-3) === 'requestBody' && path.at(-2) === 'content' && example === undefined,
    advice: 'has no `example`.',
  },
  {
    isBroken: ({ schema }, path) => path.at(-1) === 'text/event-stream' && !schema,
    advice: 'has no `schema` for its events.',
  },
  {
    isBroken: ({ operationId, tags = [] }, path, contract) =>
      path.length === 3 && operationId && !contract.tags.some(({ name }) => name === tags[0]),
    advice: 'needs one of the tags of common.yaml, which give /docs its order.',
  },
];

export const problemsIn = (contract) =>
  [...nodesOf(contract, [])].flatMap(([node, path]) =>
    RULES.filter(({ isBroken }) => isBroken(node, path, contract)).map(
      ({ advice }) => `${path.join(' > ')} ${advice}`,
    ),
  );
