import { Option, type Command } from 'commander';
import { mappingOption, packOption, type SkillOptions } from '../skill-options.js';
import type { AskOptions } from './ask.js';

export function addAgentCommands(program: Command): void {
  mappingOption(packOption(program.command('ask')))
    .description('answer a question about a trace file, with every number checked against the trace')
    .argument('<trace>', 'the trace file')
    .argument('<question...>', 'what you want to know')
    .option('-r, --reference <trace>', 'an earlier trace to compare with')
    .option('--reference-mapping <file>', "the earlier trace's R8 mapping.txt")
    .option('-p, --package <name>', 'the app to look at (default: picked from the question or the trace)')
    .addOption(new Option('-l, --language <code>', 'the language of the answer').choices(['en', 'zh-CN']))
    .option('--quick', 'do not look into the worst finding')
    .option('--no-model', 'use the built-in analyst, even if the environment names a model')
    .option('--json', 'print the answer, its claims and their evidence as JSON')
    .action(async (path: string, words: string[], options: AskOptions) =>
      (await import('./ask.js')).ask(path, words.join(' '), options),
    );

  mappingOption(packOption(program.command('mcp')))
    .description("offer the agent's tools on local files to a coding agent, by MCP over stdio")
    .argument('[folder]', 'where traces are listed, and relative paths begin', '.')
    .action(async (folder: string, options: SkillOptions) => (await import('./mcp.js')).mcp(folder, options));
}
