// Which proxy a call goes through, by curl's rules. undici's own would send loopback to the proxy, and its NO_PROXY
// knows neither subdomains nor ranges.
import { unescape } from 'node:querystring';
import ipaddr from 'ipaddr.js';
import type { Config } from '../services/platform/config.js';
import { demand } from '../services/platform/settings/kinds.js';

const THIS_MACHINE = ['localhost', '127.0.0.0/8', '::1', '0.0.0.0', '::'];

export interface Proxy {
  /** Without credentials, so it can be shown. */
  origin: string;
  /** The variable that named it. */
  setting: string;
  headers: Record<string, string>;
}

export const hostOf = (url: URL): string => url.hostname.replace(/^\[|\]$|\.$/g, '');
export const portOf = (url: URL): string => url.port || (url.protocol === 'https:' ? '443' : '80');

function isIn(address: string, range: string): boolean {
  const parsed = ipaddr.process(address);
  const cidr = range.includes('/') ? range : `${range}/${parsed.kind() === 'ipv4' ? 32 : 128}`;
  const [network, bits] = ipaddr.isValidCIDR(cidr) ? ipaddr.parseCIDR(cidr) : [];
  return network?.kind() === parsed.kind() && parsed.match(network, bits);
}

function covers(entry: string, url: URL): boolean {
  if (entry === '*') return true;
  const [, name = entry, port = portOf(url)] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? [];
  const [host, wanted] = [hostOf(url), name.toLowerCase().replace(/^\*?\.|^\[|\]$|\.$/g, '')];
  if (port !== portOf(url)) return false;
  return ipaddr.isValid(host) ? isIn(host, wanted) : `.${host}`.endsWith(`.${wanted}`);
}

/** Undefined for a direct call. A wrong setting is refused only by the calls that need it. */
export function proxyFor(url: URL, { http, https, exceptions }: Config['proxies']): Proxy | undefined {
  const [setting, value] = url.protocol === 'https:' ? ['HTTPS_PROXY', https] : ['HTTP_PROXY', http];
  if (!value || [...THIS_MACHINE, ...exceptions].some((entry) => covers(entry, url))) return undefined;
  const address = value.includes('://') ? value : `http://${value}`;
  const proxy = /^https?:\/\/[^/?#]+\/?$/i.test(address) && URL.canParse(address) && new URL(address);
  // The value is not shown, since it may hold a password.
  demand(
    proxy,
    `${setting} must be the URL of an HTTP or HTTPS proxy, such as http://user:password@proxy:3128. Percent-encode any / ? # or % in the password.`,
  );
  const credentials = Buffer.from(unescape(`${proxy.username}:${proxy.password}`)).toString('base64');
  return {
    origin: proxy.origin,
    setting,
    headers: proxy.username ? { 'proxy-authorization': `Basic ${credentials}` } : {},
  };
}
