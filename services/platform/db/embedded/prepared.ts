import { parse, protocol, types as typeIds, type PGlite, type Results } from '@electric-sql/pglite';
import { LRUCache } from 'lru-cache';

const MAX_STATEMENTS = 500;
/** A longer statement lists its rows, and seldom comes again. */
const MAX_STATEMENT_LENGTH = 8000;

export const JSON_TYPES: number[] = [typeIds.JSON, typeIds.JSONB];
const JSON_AS_TEXT = { parsers: Object.fromEntries(JSON_TYPES.map((type) => [type, String])) };

const { serialize } = protocol;

export type Query = (text: string, parameters?: unknown[]) => Promise<Results>;

/** `pglite.query` with prepared statements, since planning is most of a short query's time. JSON stays text. */
export function preparedQuery(pglite: PGlite): Query {
  const closings: Uint8Array[] = [];
  const statements = new LRUCache<string, { name: string; types: number[] }>({
    max: MAX_STATEMENTS,
    dispose: ({ name }) => closings.push(serialize.close({ type: 'S', name })),
  });
  let count = 0;

  const send = (...messages: Uint8Array[]) =>
    pglite.execProtocolStream(Buffer.concat([...closings.splice(0), ...messages, serialize.sync()]));

  async function prepare(text: string) {
    const name = `statement_${count++}`;
    const described = await send(serialize.parse({ name, text }), serialize.describe({ type: 'S', name }));
    const statement = { name, types: parse.parseDescribeStatementResults(described) };
    statements.set(text, statement);
    return statement;
  }

  async function execute(text: string, parameters: unknown[]): Promise<Results> {
    const { name, types } = statements.get(text) ?? (await prepare(text));
    const values = parameters.map((value, index) =>
      value == null ? null : (pglite.serializers[types[index] ?? 0] ?? String)(value),
    );
    const replies = await send(
      serialize.bind({ statement: name, values }),
      serialize.describe({ type: 'P' }),
      serialize.execute(),
    );
    const [results = { rows: [], fields: [] }] = parse.parseResults(replies, pglite.parsers, JSON_AS_TEXT);
    // A prepared statement may not change its columns.
    if (results.command === 'ALTER') statements.clear();
    return results;
  }

  return (text, parameters = []) =>
    text.length > MAX_STATEMENT_LENGTH
      ? pglite.query(text, parameters, JSON_AS_TEXT)
      : pglite.runExclusive(() => execute(text, parameters));
}
