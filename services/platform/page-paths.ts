export type Query = Record<string, string | number | boolean | string[] | undefined>;

/** A list repeats its name, and what is undefined is left out. */
export function withQuery(path: string, query: Query = {}): string {
  const pairs = Object.entries(query).flatMap(([name, values = []]) =>
    [values].flat().map((value) => [name, String(value)]),
  );
  return pairs.length > 0 ? `${path}?${new URLSearchParams(pairs).toString()}` : path;
}

/** Where a page of the console is, such as `['gates', id]`. People keep these links, so they stay as they are. */
export const pagePath = (workspaceId: string, segments: string[], query?: Query): string =>
  withQuery(
    `/w/${[workspaceId, ...segments].map((segment) => encodeURIComponent(Buffer.from(segment).toString())).join('/')}`,
    query,
  );
