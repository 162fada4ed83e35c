// The rules for imports. `npm run lint` checks them, and docs/architecture.md gives the reasons.
const FAMILY = '^services/(?!analysis/|platform/)([^/]+)/';
const CORE = '^services/[^/]+/core/';
const STORES =
  '^services/platform/(db/|blobs/|queue)|^node_modules/(kysely|pg|pg-boss|@electric-sql/pglite)/';
const FASTIFY = '^node_modules/(@fastify/|fastify)';
/** All but the commands that open a server's stores, and main.ts, which loads each command on demand. */
const OFFLINE_COMMANDS = '^cli/(?!server/|main\\.ts)';

/** Each may import only itself and those after it. */
const LAYERS = [
  '^(cli/|app\\.ts|viewer/)',
  '^(routes|console)/',
  '^plugins/',
  '^services/start\\.ts',
  FAMILY,
  '^services/analysis/',
  '^services/platform/',
  '^(schemas|migrations)/',
];

const rules = {
  'imports-point-one-way': LAYERS.slice(1).map((layer, index) => ({
    from: { path: layer },
    to: { path: LAYERS.slice(0, index + 1) },
  })),
  'core-needs-no-server': [
    { from: { path: [CORE, '^services/analysis/'] }, to: { path: [STORES, FASTIFY], reachable: true } },
    { from: { path: CORE }, to: { path: FAMILY, pathNot: CORE } },
  ],
  'services-know-no-http': [{ from: { path: '^services/' }, to: { path: FASTIFY } }],
  'routes-leave-the-stores-to-services': [{ from: { path: '^(routes|console)/' }, to: { path: STORES } }],
  'enter-a-family-by-its-index': [
    { from: { path: FAMILY }, to: { path: FAMILY, pathNot: ['^services/$1/', '/index\\.ts$'] } },
    {
      from: { path: '^(cli/|app|routes/|console/|plugins/|services/start)' },
      to: { path: FAMILY, pathNot: '/index\\.ts$' },
    },
  ],
  'offline-commands-use-only-core': [
    { from: { path: OFFLINE_COMMANDS }, to: { path: FAMILY, pathNot: CORE } },
    { from: { path: OFFLINE_COMMANDS }, to: { path: [STORES, FASTIFY], reachable: true } },
  ],
  // Its modules are joined into one script for browsers, so it names the very files that it needs.
  'the-viewer-uses-only-core': [
    { from: { path: '^viewer/' }, to: { path: [FAMILY, '^node_modules/'], pathNot: CORE } },
    { from: { path: '^viewer/' }, to: { dependencyTypes: ['core'] } },
  ],
  'scripts-run-in-a-browser': [
    { from: { path: '^console/scripts/' }, to: { path: '^node_modules/' } },
    { from: { path: '^console/scripts/' }, to: { dependencyTypes: ['core'] } },
  ],
  'no-cycles': [
    { from: {}, to: { circular: true } },
    { scope: 'folder', from: {}, to: { circular: true } },
  ],
  'every-import-resolves': [{ from: {}, to: { couldNotResolve: true } }],
};

export default {
  forbidden: Object.entries(rules).flatMap(([name, parts]) =>
    parts.map((part, index) => ({ name: `${name}-${index + 1}`, severity: 'error', ...part })),
  ),
  options: {
    doNotFollow: { path: 'node_modules' },
    // A type's import counts too: it shows what a file knows of.
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'node', 'types', 'default'],
    },
  },
};
