import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { failureReplies, type Failing } from './failures.js';

type Fields = Record<string, unknown>;
type PathItem = Record<string, Fields> & { parameters?: unknown[] };

interface Family {
  /** The bases under which the family's paths are served. Without it they are absolute. */
  'x-mounts'?: { workspace: string; legacy?: string };
  paths: Record<string, PathItem>;
  components?: Record<string, Fields>;
}

const IN_WORKSPACE = { $ref: '#/components/parameters/InWorkspace' };
const WORKSPACE_ID = { $ref: '#/components/parameters/WorkspaceId' };

function mapOperations(
  { parameters, ...operations }: PathItem,
  change: (operation: Fields, method: string) => Fields,
): PathItem {
  const changed = Object.entries(operations).map(([method, operation]) => [
    method,
    change(operation, method),
  ]);
  return { ...(parameters && { parameters }), ...Object.fromEntries(changed) } as PathItem;
}

function* mountedPaths(
  { 'x-mounts': mounts, paths }: Family,
  responses: Fields,
): Generator<[string, unknown]> {
  for (const [path, declared] of Object.entries(paths)) {
    const item = mapOperations(declared, ({ 'x-errors': listed, ...operation }, method) => ({
      ...operation,
      responses: {
        ...(operation.responses as Fields),
        ...failureReplies(
          method.toUpperCase(),
          path,
          { ...operation, 'x-errors': listed as Failing['x-errors'] },
          responses,
        ),
      },
    }));
    if (!mounts) {
      const isInWorkspace =
        !path.startsWith('/api/tenant/') &&
        Object.values(item).some((operation) => 'x-permission' in operation);
      yield [
        path,
        isInWorkspace ? { ...item, parameters: [...(item.parameters ?? []), IN_WORKSPACE] } : item,
      ];
      continue;
    }
    const tail = path === '/' ? '' : path;
    yield [mounts.workspace + tail, { ...item, parameters: [WORKSPACE_ID, ...(item.parameters ?? [])] }];
    if (!mounts.legacy) continue;
    yield [
      mounts.legacy + tail,
      mapOperations(item, (operation) => ({
        ...operation,
        operationId: `${String(operation.operationId)}Legacy`,
        tags: ['Legacy paths'],
        deprecated: true,
      })),
    ];
  }
}

/** The family files of schemas/openapi as one OpenAPI document. Component names are unique across them. */
export function loadContract(version: string): Fields {
  const folder = join(import.meta.dirname, '../../../schemas/openapi');
  const read = (file: string): Family =>
    parse(readFileSync(join(folder, file), 'utf8').replaceAll(/[\w./-]+\.yaml#/g, '#')) as Family;
  const common = read('common.yaml') as Family & { info: Fields };
  const families = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.yaml'))
    .sort()
    .map(read);
  const all = (kind: string): Fields =>
    Object.fromEntries(families.flatMap((family) => Object.entries(family.components?.[kind] ?? {})));
  const responses = all('responses');
  return {
    ...common,
    info: { ...common.info, version },
    paths: Object.fromEntries(families.flatMap((family) => [...mountedPaths(family, responses)])),
    components: {
      securitySchemes: all('securitySchemes'),
      parameters: all('parameters'),
      responses,
      schemas: all('schemas'),
    },
  };
}
