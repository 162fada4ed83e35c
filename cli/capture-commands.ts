import type { Command } from 'commander';

export function addCaptureCommands(_program: Command): void {}
