import { delimiter } from 'node:path';
import { flag, integer, MAX_TIMER_MS, section, setting, text, type Kind } from './kinds.js';

const folders: Kind<string[]> = {
  expected: 'folders with `:` between them, or `;` on Windows',
  parse: (value) =>
    value
      .split(delimiter)
      .map((folder) => folder.trim())
      .filter(Boolean),
};

const SETTINGS = {
  SMARTPERFETTO_CODEBASE_ROOTS: setting(
    folders,
    undefined,
    'Where codebases may be registered. Unset, nowhere.',
  ),
  SMARTPERFETTO_KNOWLEDGE_ROOTS: setting(
    folders,
    undefined,
    'Where wikis may be registered. Unset, nowhere.',
  ),
  SMARTPERFETTO_CODE_AWARE: setting(flag, true, 'Whether an analysis may use codebases.'),
  SMARTPERFETTO_DIRECTORY_PICKER: setting(
    flag,
    true,
    "Whether local mode offers the system's folder dialog.",
  ),
  SMARTPERFETTO_DIRECTORY_PICKER_TIMEOUT_MS: setting(
    integer(1, MAX_TIMER_MS),
    300_000,
    'How long that dialog stays open.',
  ),
  PATH: setting(folders, undefined, 'Where `git` and the folder dialog are looked for.', "the system's"),
  DISPLAY: setting(
    text,
    undefined,
    'On Linux the folder dialog needs this or `WAYLAND_DISPLAY`.',
    "the system's",
  ),
  WAYLAND_DISPLAY: setting(text, undefined, 'See `DISPLAY`.', "the system's"),
  WSL_DISTRO_NAME: setting(
    text,
    undefined,
    "Set under WSL, where the folder dialog is Windows'.",
    "the system's",
  ),
};

export const knowledge = section(SETTINGS, (values) => ({
  knowledge: {
    codebaseRoots: values.SMARTPERFETTO_CODEBASE_ROOTS ?? [],
    wikiRoots: values.SMARTPERFETTO_KNOWLEDGE_ROOTS ?? [],
    isCodeAware: values.SMARTPERFETTO_CODE_AWARE,
    programFolders: values.PATH ?? [],
    picker: {
      isOffered: values.SMARTPERFETTO_DIRECTORY_PICKER,
      timeoutMs: values.SMARTPERFETTO_DIRECTORY_PICKER_TIMEOUT_MS,
      hasDisplay: (values.DISPLAY ?? values.WAYLAND_DISPLAY) !== undefined,
      isWsl: values.WSL_DISTRO_NAME !== undefined,
    },
  },
}));
