// For each route that takes JSON, the largest bodies that its schema and the common limits allow.
import { valueCounter } from '../../dist/services/platform/nesting.js';
import { inlined } from '../../test/support/generated-requests.js';

const MAX = { bytes: 8 << 20, values: 400_000, names: 19_900 };
const MANY = 400_000;

const fits = (json) =>
  Buffer.byteLength(json) <= MAX.bytes && valueCounter()(Buffer.from(json)).values <= MAX.values;
const junk = (count) => Object.fromEntries(Array.from({ length: count }, (_, index) => [`k${index}`, 0]));

function textFor({ pattern, maxLength = MAX.bytes }, room) {
  const lengths = [Math.max(1, Math.min(maxLength, room)), 255, 64, 8];
  const texts = lengths.flatMap((length) => ['x', '1'].map((letter) => letter.repeat(length)));
  return texts.find((text) => new RegExp(pattern ?? '', 'u').test(text)) ?? 'x';
}

/** Shares about `room` bytes among the parts of a value. `real` gives fields that must name something. */
function filled(schema, room, real, isWhole) {
  if (schema.const !== undefined || schema.enum) return schema.const ?? schema.enum[0];
  const choice = schema.anyOf ?? schema.oneOf ?? schema.allOf;
  if (choice && !schema.type) return filled(choice[0], room, real, isWhole);
  const [type] = [schema.type].flat();
  if (type === 'string') return textFor(schema, room);
  if (type === 'boolean') return true;
  if (type === 'number' || type === 'integer') return schema.maximum ?? schema.minimum ?? 1;
  if (type === 'array') {
    const count = Math.max(schema.minItems ?? 1, Math.min(schema.maxItems ?? MANY, Math.floor(room / 24)));
    return Array(count).fill(filled(schema.items ?? {}, Math.floor(room / count), real, isWhole));
  }
  const fields = Object.entries(schema.properties ?? {}).filter(
    ([name]) => isWhole || schema.required?.includes(name) || name in real,
  );
  if (!schema.properties) return junk(Math.min(schema.maxProperties ?? MAX.names, Math.floor(room / 24)));
  return Object.fromEntries(
    fields.map(([name, field]) => [
      name,
      real[name] ?? filled(field, Math.floor(room / fields.length), real, isWhole),
    ]),
  );
}

/** One with every field at its largest, and one with the fewest fields and as many unknown ones as fit. */
export function largestBodies({ requestBody }, real) {
  const schema = inlined(requestBody)?.content['application/json']?.schema;
  if (!schema) return {};
  let whole;
  for (let room = MAX.bytes; !whole || !fits(whole); room = Math.floor(room * 0.7))
    whole = JSON.stringify(filled(schema, room, real, true));
  const unknown = { ...junk(MAX.names), padding: 'x'.repeat(7 << 20) };
  return {
    'full fields': whole,
    'unknown fields': JSON.stringify({ ...filled(schema, 8, real, false), ...unknown }),
  };
}

/** Parsing comes before any route's own work, so this is tried on one. */
export const slowestToParse = () =>
  JSON.stringify({ question: 'a', more: Array(20).fill(junk(MAX.names)), padding: 'x'.repeat(3 << 20) });
