import type { Command } from 'commander';

export function addSkillsCommands(_program: Command): void {}
