import { BlockList, isIP } from 'node:net';

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet('127.0.0.0', 8);
LOOPBACK.addAddress('::1', 'ipv6');

export function isLoopbackHost(host: string): boolean {
  const address = host.replace(/^\[(.*)]$/, '$1');
  const family = isIP(address);
  return family
    ? LOOPBACK.check(address, family === 4 ? 'ipv4' : 'ipv6')
    : host.toLowerCase() === 'localhost';
}

export const isLoopbackUrl = (url: string): boolean =>
  URL.canParse(url) && isLoopbackHost(new URL(url).hostname);
