import { executing } from './statements.js';

const isLive = (key: string): string =>
  `${key}.revoked_at IS NULL AND coalesce(${key}.expires_at > now(), true)`;

export const up = executing([
  `ALTER TABLE api_keys ADD roles json NOT NULL DEFAULT '[]', ADD member_id text`,

  // Only the audit log knows who was removed, and what made each key.
  `CREATE TEMPORARY TABLE grants ON COMMIT DROP AS
     SELECT tenant_id, workspace_id, user_id, action, origin ->> 'credential' AS credential,
            coalesce(details ->> 'userId', details ->> 'id') AS subject
     FROM audit_events WHERE action IN ('removeMember', 'createApiKey')`,

  // A key follows an owner who has signed in, is no member of anything now, or is or was one where the key reaches.
  `UPDATE api_keys SET member_id = users.id FROM users
   WHERE users.tenant_id = api_keys.tenant_id AND users.id = owner_user_id
     AND users.id !~ '^(ak_[0-9a-f-]{36}|api-key-[0-9a-f]{8}|dev-user-123)$'
     AND (signed_in_at IS NOT NULL
       OR NOT EXISTS (SELECT FROM memberships WHERE tenant_id = users.tenant_id AND user_id = users.id)
       OR EXISTS (
         SELECT FROM (
           SELECT tenant_id, workspace_id, user_id FROM memberships
           UNION ALL SELECT tenant_id, workspace_id, subject FROM grants WHERE action = 'removeMember'
         ) AS ever
         WHERE ever.tenant_id = users.tenant_id AND ever.user_id = users.id
           AND coalesce(ever.workspace_id = api_keys.workspace_id, true)))`,

  // Keys that took on the user of the key or operator that made them now act as themselves. What they stored stays that
  // user's. One that shares its user with no other key keeps it, and with it all that it stored.
  `UPDATE api_keys SET owner_user_id = NULL FROM grants
   WHERE action = 'createApiKey' AND subject = api_keys.id AND grants.user_id = owner_user_id
     AND credential NOT IN ('session', 'local') AND ${isLive('api_keys')}
     AND EXISTS (
       SELECT FROM api_keys AS other
       WHERE other.tenant_id = api_keys.tenant_id AND other.id <> api_keys.id AND ${isLive('other')}
         AND coalesce(other.owner_user_id, other.id) = api_keys.owner_user_id
         AND coalesce(other.workspace_id = api_keys.workspace_id, true))`,
]);
