import { Option, type Command } from 'commander';
import { positiveInteger } from '../option-values.js';
import { serverOptions, type ServerOptions } from '../server-options.js';
import type { ListOptions } from './alerts.js';

export function addAlertsCommands(program: Command): void {
  const alerts = program
    .command('alerts')
    .description("see and settle the regressions on a server's branches");
  const withId = (name: string): Command =>
    serverOptions(alerts.command(name)).argument('<id>', "the alert's id");

  serverOptions(alerts.command('list'))
    .description('list alerts, newest first')
    .option('--branch <name>', "only this branch's")
    .addOption(
      new Option('--state <state>', 'only those in this state').choices(['open', 'accepted', 'fixed']),
    )
    .option('--limit <number>', 'the most to list', positiveInteger, 50)
    .action(async (options: ListOptions) => (await import('./alerts.js')).list(options));

  withId('show')
    .description("show an alert's changes and causes and, in a checkout, the code that may have made them")
    .action(async (id: string, options: ServerOptions) => (await import('./alerts.js')).show(id, options));

  withId('accept')
    .description('accept a loss that was intended, so that gates stop failing for it')
    .requiredOption('--reason <text>', 'why it is worth it')
    .action(async (id: string, options: ServerOptions & { reason: string }) =>
      (await import('./alerts.js')).accept(id, options),
    );

  withId('reopen')
    .description('take back an acceptance')
    .action(async (id: string, options: ServerOptions) => (await import('./alerts.js')).reopen(id, options));
}
