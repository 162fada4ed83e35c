import type { Command } from 'commander';

export interface ServerOptions {
  server?: string;
  workspace: string;
  json?: boolean;
}

export const serverOptions = (command: Command): Command =>
  command
    .option(
      '--server <url>',
      'the server, with SMARTPERFETTO_API_KEY if it needs a key (default: the one on this machine)',
    )
    .option('--workspace <id>', 'the workspace', 'default-workspace')
    .option('--json', "print the server's answer as JSON");

/** A server that does not know its public address gives only a page's path. */
export const pageOn = (server: string, url: string): string =>
  url.startsWith('/') ? server.replace(/\/+$/, '') + url : url;
