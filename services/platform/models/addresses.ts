import ipaddr from 'ipaddr.js';

/** Whether an address is public, or else lies in one of the allowed ranges. */
export function mayReach(address: string, privateRanges: string[]): boolean {
  // Gives the IPv4 address within an IPv4-mapped one.
  const parsed = ipaddr.process(address);
  return (
    parsed.range() === 'unicast' ||
    privateRanges
      .map((range) => ipaddr.parseCIDR(range))
      .some((range) => range[0].kind() === parsed.kind() && parsed.match(range))
  );
}

export class AddressRefused extends Error {
  override name = 'AddressRefused';
}
