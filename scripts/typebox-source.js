// Writes one OpenAPI family file as TypeScript: a TypeBox schema and type for each component, and a
// Fastify route schema for each operation.
const METHODS = ['get', 'post', 'put', 'patch', 'delete'];
const SCALARS = { string: 'String', number: 'Number', integer: 'Integer', boolean: 'Boolean', null: 'Null' };
const PROSE = ['description', 'examples'];
const json = JSON.stringify;
const aliasOf = (file) => file.replaceAll('../', '').replaceAll(/\W/g, '_');
const object = (entries) => `{ ${entries.map(([key, value]) => `${json(key)}: ${value}`).join(', ')} }`;

/**
 * A request's alternatives as one object, in which any field may be absent. A validator would report the faults of
 * every alternative at once, so the service is left to say that it needs exactly one.
 */
const merged = (alternatives) => ({
  type: 'object',
  additionalProperties: false,
  properties: Object.assign({}, ...alternatives.map(({ properties }) => properties)),
});

export function typeboxSource(family, document, sharedParameters) {
  const imports = new Set();
  let defining;
  const component = ({ $ref }) => document.components.schemas[$ref.split('/').at(-1)];

  function emit(schema) {
    if (schema['x-merged']) return emit(merged(schema.oneOf.map(component)));
    if (schema['x-read-as']) return schema['x-read-as'];
    const {
      $ref,
      type,
      properties,
      required = [],
      items,
      oneOf,
      enum: values,
      const: constant,
      ...rest
    } = schema;
    if ($ref) {
      const [, file, name] = /^(?:(.+)\.yaml)?#.*\/(\w+)$/.exec($ref);
      // A constant cannot name itself, so the server's type of a tree is open below its first level.
      if (!file && name === defining) return emit({ type: 'object' });
      if (file) imports.add(file);
      return file ? `${aliasOf(file)}.${name}` : name;
    }
    for (const key of PROSE) delete rest[key];
    const call = (name, ...args) =>
      `Type.${name}(${[...args, ...(Object.keys(rest).length ? [json(rest)] : [])]})`;
    if (constant !== undefined) return call('Literal', json(constant));
    if (values) return call('Enum', json(values));
    if (rest.allOf) return `Type.Intersect([${rest.allOf.map(emit)}])`;
    if (oneOf) return call('Union', `[${oneOf.map(emit)}]`);
    // One `type` list, where a union would give one validation error per member.
    if (Array.isArray(type) && items)
      return `Type.Union([${emit({ ...schema, type: 'array' })}, Type.Null()])`;
    if (Array.isArray(type)) {
      const members = type.map((member) => (member === 'integer' ? 'number' : member)).join(' | ');
      return `Type.Unsafe<${members}>(${json({ type, ...rest })})`;
    }
    if (rest.prefixItems) return `Type.Tuple([${rest.prefixItems.map(emit)}])`;
    if (type === 'array') return call('Array', emit(items ?? {}));
    if (type !== 'object') return call(SCALARS[type] ?? 'Unknown');
    if (properties) {
      const member = (name, value) => (required.includes(name) ? value : `Type.Optional(${value})`);
      return call(
        'Object',
        object(Object.entries(properties).map(([name, s]) => [name, member(name, emit(s))])),
      );
    }
    const valueSchema = rest.additionalProperties ?? {};
    delete rest.additionalProperties;
    return call('Record', 'Type.String()', emit(valueSchema));
  }

  function routeSchema(operation, shared = []) {
    const parameters = [...shared, ...(operation.parameters ?? [])].map((parameter) =>
      parameter.$ref ? sharedParameters[parameter.$ref.split('/').at(-1)] : parameter,
    );
    const located = (place) => {
      const found = parameters.filter((parameter) => parameter.in === place);
      if (found.length === 0) return undefined;
      return {
        type: 'object',
        properties: Object.fromEntries(
          found.map(({ name, schema }) => [place === 'header' ? name.toLowerCase() : name, schema]),
        ),
        required: found.filter((p) => p.required || 'default' in p.schema).map(({ name }) => name),
      };
    };
    const jsonOf = (holder) => holder?.content?.['application/json']?.schema;
    const emitted = (entries) =>
      entries.filter(([, schema]) => schema).map(([key, schema]) => [key, emit(schema)]);
    const response = emitted(
      Object.entries(operation.responses).map(([status, reply]) => [status, jsonOf(reply)]),
    );
    return object([
      ['operationId', json(operation.operationId)],
      ...emitted([
        ['params', located('path')],
        ['querystring', located('query')],
        ['headers', located('header')],
        ['body', jsonOf(operation.requestBody)],
      ]),
      ...(response.length ? [['response', object(response)]] : []),
    ]);
  }

  const components = Object.entries(document.components?.schemas ?? {}).map(([name, schema]) => {
    defining = name;
    return `export const ${name} = ${emit(schema)};\nexport type ${name} = Type.Static<typeof ${name}>;`;
  });
  defining = undefined;
  const operations = Object.values(document.paths).flatMap((path) =>
    METHODS.filter((method) => path[method]).map(
      (method) => `export const ${path[method].operationId} = ${routeSchema(path[method], path.parameters)};`,
    ),
  );
  const header = [
    `// Generated from schemas/openapi/${family}.yaml by \`npm run generate\`. Do not edit.`,
    "import Type from 'typebox';",
    ...[...imports].map((file) => `import * as ${aliasOf(file)} from '${file.replace(/^\b/, './')}.js';`),
  ];
  return [header.join('\n'), ...components, ...operations].join('\n\n');
}
