import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import type { PickerCapability } from '../../schemas/generated/knowledge/codebases.js';
import type { Actor } from '../access/index.js';
import { CodedError } from '../platform/errors.js';
import { findDialog, showDialog, type Dialog } from './dialogs.js';
import type { Context } from './registrations.js';
import { allowedRoot } from './roots.js';

const VALID_MS = 5 * 60_000;
const MAX_PENDING = 8;

/** How a request reached the server. */
export interface Caller {
  isLoopbackListener: boolean;
  isLoopbackRequest: boolean;
  hasLoopbackOrigin: boolean;
}

type Picked =
  | { selected: false; cancelled: true }
  | {
      selected: true;
      rootPath: string;
      directorySelectionId: string;
      displayNameSuggestion: string;
      expiresAt: number;
    };

type Use = <T>(
  actor: Actor,
  caller: Caller,
  claim: { id: string; rootPath: string },
  work: (root: string) => Promise<T>,
) => Promise<T>;

export interface Picker {
  capability(actor: Actor, caller: Caller): PickerCapability;
  pick(actor: Actor, caller: Caller): Promise<Picked>;
  /** Works on a selected folder, and leaves the selection valid. */
  show: Use;
  /** Holds the selection alone while it works, and uses it up unless the work fails. */
  spend: Use;
}

const ownerOf = ({ tenantId, workspaceId, userId }: Actor): string =>
  JSON.stringify([tenantId, workspaceId, userId]);

/** Selections live in memory: the picker exists only in local mode, on the machine with the screen. */
export function createPicker({ settings }: Context): Picker {
  const selections = new Map<string, { owner: string; root: string; expiresAt: number }>();
  let isOpen = false;

  function dialogFor(actor: Actor, caller: Caller): Dialog | NonNullable<PickerCapability['reason']> {
    if (!settings.picker.isOffered) return 'unsupported_distribution';
    if (!actor.isLocal) return 'enterprise_mode';
    if (!caller.isLoopbackListener) return 'non_loopback_bind';
    return caller.isLoopbackRequest ? findDialog(settings) : 'remote_request';
  }

  function requireDialog(actor: Actor, caller: Caller): Dialog {
    const dialog = dialogFor(actor, caller);
    if (typeof dialog === 'string' && dialog !== 'remote_request')
      throw new CodedError(
        'DIRECTORY_PICKER_UNAVAILABLE',
        `There is no folder dialog here (${dialog}). Type the path, under SMARTPERFETTO_CODEBASE_ROOTS.`,
      );
    if (dialog === 'remote_request' || !caller.hasLoopbackOrigin)
      throw new CodedError(
        'DIRECTORY_PICKER_UNAVAILABLE',
        'The folder dialog and its selections take a direct request with a loopback Origin.',
        {},
        403,
      );
    return dialog;
  }

  function selectionOf(actor: Actor, caller: Caller, id: string) {
    requireDialog(actor, caller);
    const selection = selections.get(id);
    const again = 'Choose the folder again.';
    if (!selection)
      throw new CodedError(
        'DIRECTORY_SELECTION_NOT_FOUND',
        `This selection is unknown, in use or used up. ${again}`,
      );
    if (selection.owner !== ownerOf(actor))
      throw new CodedError(
        'DIRECTORY_SELECTION_SCOPE_MISMATCH',
        `This selection was made for another user or workspace. ${again}`,
      );
    if (selection.expiresAt <= Date.now())
      throw new CodedError('DIRECTORY_SELECTION_EXPIRED', `A selection lasts five minutes. ${again}`);
    return selection;
  }

  async function requireSameFolder(root: string, rootPath: string): Promise<string> {
    if ((await allowedRoot(rootPath, 'picked').catch(() => undefined)) === root) return root;
    throw new CodedError(
      'DIRECTORY_SELECTION_PATH_MISMATCH',
      'Send the rootPath that came with this selection.',
    );
  }

  return {
    capability(actor, caller) {
      const dialog = dialogFor(actor, caller);
      const { platform } = process;
      return typeof dialog === 'string'
        ? { available: false, platform, reason: dialog }
        : { available: true, platform, provider: dialog.provider };
    },

    async pick(actor, caller) {
      const dialog = requireDialog(actor, caller);
      const owner = ownerOf(actor);
      for (const [id, { expiresAt }] of selections) if (expiresAt <= Date.now()) selections.delete(id);
      if ([...selections.values()].filter((selection) => selection.owner === owner).length >= MAX_PENDING)
        throw new CodedError(
          'DIRECTORY_SELECTION_LIMIT_REACHED',
          `${MAX_PENDING} selections are waiting. Register one, or let them expire.`,
        );
      if (isOpen)
        throw new CodedError('DIRECTORY_PICKER_BUSY', 'A folder dialog is open already. Answer that one.');
      isOpen = true;
      const path = await showDialog(dialog, settings.picker.timeoutMs).finally(() => (isOpen = false));
      if (!path) return { selected: false, cancelled: true };
      const root = await allowedRoot(path, 'picked');
      const [directorySelectionId, expiresAt] = [randomUUID(), Date.now() + VALID_MS];
      selections.set(directorySelectionId, { owner, root, expiresAt });
      return {
        selected: true,
        rootPath: root,
        directorySelectionId,
        displayNameSuggestion: basename(root),
        expiresAt,
      };
    },

    show: async (actor, caller, { id, rootPath }, work) =>
      work(await requireSameFolder(selectionOf(actor, caller, id).root, rootPath)),

    async spend(actor, caller, { id, rootPath }, work) {
      const selection = selectionOf(actor, caller, id);
      selections.delete(id);
      try {
        return await work(await requireSameFolder(selection.root, rootPath));
      } catch (error) {
        selections.set(id, selection);
        throw error;
      }
    },
  };
}
