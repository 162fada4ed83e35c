import { Option, type Command } from 'commander';
import { PRESETS } from '../../services/capture/core/index.js';
import type { AndroidOptions, ConfigOptions } from './capture.js';

const addCategories = (text: string, earlier: string[] = []): string[] => [...earlier, ...text.split(',')];

const presetOptions = (command: Command): Command =>
  command
    .addOption(
      new Option('--preset <name>', 'what to record').choices(Object.keys(PRESETS)).default('overview'),
    )
    .option('--app <package>', 'the app to trace (default: every app)')
    .option('--duration <seconds>', "how long to record (default: the preset's)", Number)
    .option('--cuj <name>', 'the user journey, which names the tracing session')
    .option('--categories <names...>', 'further atrace categories or ftrace events', addCategories);

export function addCaptureCommands(program: Command): void {
  const capture = program.command('capture').description('record a trace that has what the Skills need');

  presetOptions(capture.command('config'))
    .description('print a Perfetto configuration')
    .option('--sdk <level>', "the device's API level (default: 33)", Number)
    .option('-o, --out <file>', 'write it to a file instead')
    .action(async (options: ConfigOptions) => (await import('./capture.js')).captureConfig(options));

  presetOptions(capture.command('android'))
    .description('record a trace on a device, through adb')
    .requiredOption('-o, --out <file>', 'where to save the trace')
    .option('--adb <path>', 'the adb program', 'adb')
    .option('--serial <serial>', 'the device, when several are connected')
    .action(async (options: AndroidOptions) => (await import('./capture.js')).captureAndroid(options));
}
