// What a provider's claims say about a person.

export type Claims = Record<string, unknown>;

export interface Identity {
  subject: string;
  email?: string;
  isEmailVerified: boolean;
  displayName?: string;
  /** What else a provider's console calls them. It only explains a mistake, and grants nothing. */
  aliases: string[];
  /** Undefined if the provider sent no such claim. */
  groups?: string[];
  hasTooManyGroups: boolean;
}

export const line = (claim: unknown): string | undefined =>
  typeof claim === 'string' ? claim.replaceAll(/\p{Cc}/gu, '').slice(0, 320) : undefined;

/** Entra never sends `email_verified`. Its optional `xms_edov` says that the owner of the domain vouches for the address. */
export const verdictOnEmail = (claims: Claims): unknown => claims.email_verified ?? claims.xms_edov;

/** Past 200 groups, Entra sends only a link to Microsoft Graph, which takes a further permission to follow. */
export const hasOverage = ({ _claim_names: moved, hasgroups }: Claims, groupsClaim: string): boolean =>
  Object.hasOwn(moved ?? {}, groupsClaim) || (groupsClaim === 'groups' && hasgroups === true);

export function identityOf(
  idToken: Claims & { sub: string },
  userInfo: Claims,
  groupsClaim: string,
): Identity {
  // A verdict holds only for the address beside it.
  const isSettled = idToken.email && verdictOnEmail(idToken) !== undefined;
  const contact = isSettled || !userInfo.email ? idToken : userInfo;
  const claims = { ...userInfo, ...idToken };
  const groups = claims[groupsClaim];
  return {
    subject: idToken.sub,
    email: line(contact.email),
    // Cognito sends it as text.
    isEmailVerified: verdictOnEmail(contact) === true || verdictOnEmail(contact) === 'true',
    displayName: line(claims.name),
    aliases: [claims.preferred_username, claims.upn, claims.oid].filter((alias) => typeof alias === 'string'),
    // Some send a single group as text.
    groups: groups === undefined ? undefined : [groups].flat().filter((group) => typeof group === 'string'),
    hasTooManyGroups: hasOverage(idToken, groupsClaim),
  };
}
