// Whom the settings make an administrator, and why they do not.
import type { Selectable } from 'kysely';
import type { Tables } from '../platform/db/tables.js';
import type { Administrators } from '../platform/settings/access.js';
import type { Identity } from './identity.js';
import { SESSION_SECONDS } from './tokens.js';

const MAX_GROUPS_SHOWN = 20;

/** `toLowerCase` would make a `k` of the Kelvin sign, and so an administrator's address of another. */
const folded = (address: string): string => address.replaceAll(/[A-Z]/g, (letter) => letter.toLowerCase());

export const namesAddress = ({ people }: Administrators, address?: string | null): boolean =>
  typeof address === 'string' && people.some((entry) => folded(entry) === folded(address));

const namesPerson = (
  admins: Administrators,
  subject: string | null,
  verifiedAddress?: string | null,
): boolean => admins.people.some((entry) => entry === subject) || namesAddress(admins, verifiedAddress);

/** The only groups that are worth storing. */
export const namedGroups = (admins: Administrators, groups: string[] = []): string[] =>
  admins.groups.filter((group) => groups.includes(group));

export function isAdministrator(admins: Administrators, user: Selectable<Tables['users']>): boolean {
  // Until they sign in, their subject is only the word of whoever added them.
  if (!user.signed_in_at) return false;
  // Only a sign-in tells us that somebody has left a group. Without an end, their keys would keep the role for ever.
  const isRecent = Date.now() < user.signed_in_at.getTime() + SESSION_SECONDS * 1000;
  return (
    namesPerson(admins, user.subject, user.is_email_verified ? user.email : null) ||
    (isRecent && namedGroups(admins, user.admin_groups).length > 0)
  );
}

export interface Mismatch {
  /** The provider's set-up kept an entry from matching, or may have. Otherwise this is an ordinary member. */
  isSuspect: boolean;
  reasons: string[];
}

/** Undefined for an administrator, and if the settings name none. */
export function whyNoAdministrator(admins: Administrators, identity: Identity): Mismatch | undefined {
  const { subject, email, isEmailVerified, aliases, groups, hasTooManyGroups } = identity;
  const { people, groupsClaim } = admins;
  if (namesPerson(admins, subject, isEmailVerified ? email : null) || namedGroups(admins, groups).length > 0)
    return undefined;
  const wantsGroups = admins.groups.length > 0;
  const suspects = [
    namesAddress(admins, email) &&
      'SMARTPERFETTO_OIDC_ADMINS has their address, but the provider did not say that it is verified. Name their subject or a group; with Entra, you can also add the optional claim xms_edov.',
    !namesAddress(admins, email) &&
      aliases.some((alias) => namesAddress(admins, alias)) &&
      'SMARTPERFETTO_OIDC_ADMINS has their user name or object id, which does not count. Name their subject.',
    wantsGroups &&
      hasTooManyGroups &&
      'They are in too many groups, so the provider sent none. Use an app role, or have it send only the groups that are assigned to the application.',
  ].filter((reason) => reason !== false);
  const others = [
    people.length > 0 &&
      'SMARTPERFETTO_OIDC_ADMINS has neither their subject nor a verified address of theirs.',
    wantsGroups &&
      (groups
        ? `SMARTPERFETTO_OIDC_ADMIN_GROUPS has none of their ${groupsClaim}: ${groups.slice(0, MAX_GROUPS_SHOWN).join(', ')}.`
        : `The provider sent no claim "${groupsClaim}".`),
  ].filter((reason) => reason !== false);
  const isSuspect = suspects.length > 0;
  return others.length > 0 ? { isSuspect, reasons: isSuspect ? suspects : others } : undefined;
}
