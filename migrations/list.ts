import type { Migration } from 'kysely';
import * as traces from './0001-traces.js';
import * as runs from './0002-runs.js';
import * as gates from './0003-gates.js';
import * as teams from './0004-teams.js';
import * as skills from './0005-skills.js';
import * as viewers from './0006-viewers.js';
import * as providers from './0007-providers.js';
import * as agent from './0008-agent.js';
import * as scenes from './0009-scenes.js';
import * as replay from './0010-replay.js';
import * as knowledge from './0011-knowledge.js';
import * as library from './0012-library.js';
import * as evolution from './0013-evolution.js';
import * as cluster from './0014-cluster.js';
import * as buildDevices from './0015-build-devices.js';
import * as keyIdentities from './0016-key-identities.js';
import * as storedWork from './0017-stored-work.js';
import * as cachedTokens from './0018-cached-tokens.js';
import * as adminGroups from './0019-admin-groups.js';
import * as history from './0020-history.js';
import * as webhooks from './0021-webhooks.js';
import * as mappings from './0022-mappings.js';
import * as keySessions from './0023-key-sessions.js';
import * as queries from './0024-queries.js';

/** Forward only. A released migration is never edited. */
export const MIGRATIONS: Record<string, Migration> = {
  '0001-traces': traces,
  '0002-runs': runs,
  '0003-gates': gates,
  '0004-teams': teams,
  '0005-skills': skills,
  '0006-viewers': viewers,
  '0007-providers': providers,
  '0008-agent': agent,
  '0009-scenes': scenes,
  '0010-replay': replay,
  '0011-knowledge': knowledge,
  '0012-library': library,
  '0013-evolution': evolution,
  '0014-cluster': cluster,
  '0015-build-devices': buildDevices,
  '0016-key-identities': keyIdentities,
  '0017-stored-work': storedWork,
  '0018-cached-tokens': cachedTokens,
  '0019-admin-groups': adminGroups,
  '0020-history': history,
  '0021-webhooks': webhooks,
  '0022-mappings': mappings,
  '0023-key-sessions': keySessions,
  '0024-queries': queries,
};
