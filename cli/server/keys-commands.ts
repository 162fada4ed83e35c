import type { Command } from 'commander';
import type { KeyOptions, StoreOptions } from './keys.js';

const storeOptions = (command: Command): Command =>
  command
    .option('--tenant <id>', 'the tenant; `create` makes it if it is new (default: default-dev-tenant)')
    .option('--workspace <id>', 'the one workspace that the key reaches (default: all of the tenant)')
    .option('--server <url>', 'ask a running server, with SMARTPERFETTO_API_KEY if it needs a key')
    .option('--data-dir <folder>', 'without --server: the data folder of the stopped server');

export function addKeysCommands(program: Command): void {
  const keys = program.command('keys').description('create, list and revoke API keys');

  storeOptions(keys.command('create'))
    .description('create a key and print its token, which is shown only now')
    .option('--name <text>', 'what the key is for')
    .option(
      '--scopes <list>',
      "its permissions, with commas between them (default: *, or with --workspace a workspace_admin's)",
    )
    .option('--roles <list>', 'roles whose permissions it holds, in place of the default scopes')
    .option('--expires <date>', 'when it stops working, in ISO 8601')
    .option('--owner <user>', "the user that it acts as (default: the key's own id)")
    .action(async (options: KeyOptions) => (await import('./keys.js')).createKey(options));

  storeOptions(keys.command('list'))
    .description("list a workspace's keys and the tenant-wide ones")
    .action(async (options: StoreOptions) => (await import('./keys.js')).listKeys(options));

  storeOptions(keys.command('revoke'))
    .description('revoke a key')
    .argument('<id>', "the key's id")
    .action(async (id: string, options: StoreOptions) => (await import('./keys.js')).revokeKey(id, options));
}
