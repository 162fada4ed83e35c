import type { Command } from 'commander';
import { packOption, type SkillOptions } from '../skill-options.js';
import type { PackOptions } from './skills.js';

export function addSkillsCommands(program: Command): void {
  const skills = program.command('skills').description('list, check and pack Skills');

  packOption(skills.command('list'))
    .description('list the Skills that analyze and batch can run')
    .action(async (options: SkillOptions) => (await import('./skills.js')).list(options));

  packOption(skills.command('validate'))
    .description('check Skills and packs as the server would')
    .argument('<paths...>', '.skill.yaml files, or the folders of packs')
    .action(async (paths: string[], options: SkillOptions) =>
      (await import('./skills.js')).validate(paths, options),
    );

  skills
    .command('pack')
    .description("check a folder of Skills and write its manifest, keeping an earlier one's fields")
    .argument('<folder>', "the pack's folder")
    .option('--id <id>', "the pack's id (default: the folder's name)")
    .option('--pack-version <version>', 'its version (default: 1.0.0)')
    .option('--name <text>', 'its name (default: its id)')
    .option('--description <text>', 'what it is for (default: its name)')
    .option('--publisher <text>', 'who publishes it; needed the first time')
    .option('--license <text>', 'its licence (default: UNLICENSED)')
    .action(async (folder: string, options: PackOptions) =>
      (await import('./skills.js')).pack(folder, options),
    );
}
