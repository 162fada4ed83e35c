import { execFile, type ExecFileException } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { PickerCapability } from '../../schemas/generated/knowledge/codebases.js';
import { CodedError } from '../platform/errors.js';
import type { Context } from './registrations.js';

type Provider = NonNullable<PickerCapability['provider']>;

export interface Dialog {
  provider: Provider;
  program: string;
}

const TITLE = 'Choose a source folder';
const POWERSHELL = [
  'powershell.exe',
  '-NoProfile',
  '-STA',
  '-Command',
  [
    'Add-Type -AssemblyName System.Windows.Forms',
    '[Console]::OutputEncoding = New-Object System.Text.UTF8Encoding $false',
    '$dialog = New-Object System.Windows.Forms.FolderBrowserDialog',
    `$dialog.Description = '${TITLE}'`,
    "if ($dialog.ShowDialog() -eq 'OK') { $dialog.SelectedPath } else { exit 1 }",
  ].join('; '),
] as const;

/** Each prints the folder, or exits with 1 when it is cancelled. */
const COMMANDS: Record<Provider, readonly [string, ...string[]]> = {
  macos: ['osascript', '-e', `POSIX path of (choose folder with prompt "${TITLE}")`],
  windows: POWERSHELL,
  windows_wsl: POWERSHELL,
  zenity: ['zenity', '--file-selection', '--directory', `--title=${TITLE}`],
  kdialog: ['kdialog', '--title', TITLE, '--getexistingdirectory', '.'],
};

export function findDialog({
  picker,
  programFolders,
}: Context['settings']): Dialog | 'no_graphical_session' | 'no_supported_dialog' {
  const possible: [Provider, boolean][] = [
    ['macos', process.platform === 'darwin'],
    ['windows', process.platform === 'win32'],
    ['windows_wsl', picker.isWsl],
    ['zenity', picker.hasDisplay],
    ['kdialog', picker.hasDisplay],
  ];
  const candidates = possible.filter(([, isPossible]) => isPossible).map(([provider]) => provider);
  if (candidates.length === 0) return 'no_graphical_session';
  return (
    candidates
      .flatMap((provider) =>
        programFolders.map((folder) => ({ provider, program: join(folder, COMMANDS[provider][0]) })),
      )
      .find(({ program }) => existsSync(program)) ?? 'no_supported_dialog'
  );
}

/** The chosen folder, or nothing if the dialog was cancelled. */
export async function showDialog(
  { provider, program }: Dialog,
  timeout: number,
): Promise<string | undefined> {
  const run = async (file: string, args: string[]): Promise<string> =>
    (await promisify(execFile)(file, args, { timeout, killSignal: 'SIGKILL' })).stdout.replace(/\r?\n$/, '');
  try {
    const path = await run(program, COMMANDS[provider].slice(1));
    return provider === 'windows_wsl' ? await run('wslpath', ['-u', path]) : path || undefined;
  } catch (error) {
    const { code, killed } = error as ExecFileException;
    if (code === 1) return undefined;
    throw killed
      ? new CodedError('DIRECTORY_PICKER_TIMEOUT', 'No folder was chosen in time. Open the dialog again.')
      : new CodedError(
          'DIRECTORY_PICKER_FAILED',
          `The ${provider} dialog failed. Type the path, under SMARTPERFETTO_CODEBASE_ROOTS.`,
        );
  }
}
