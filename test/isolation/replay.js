import {
  claudeLog,
  EXPORTING,
  importRun,
  LOCAL_PREVIEWS,
  logForm,
  prepare,
  say,
  TEAM_PREVIEWS,
} from '../support/replay.js';
import { inDatabase } from '../support/teams.js';
import { SECRET } from '../support/world.js';

export default async function rows({ owner, server }) {
  const newImport = () => importRun(owner, claudeLog([say(SECRET)]));
  const run = await newImport();
  const expireAll = () => inDatabase(server, `UPDATE replay_previews SET expires_at = now(), holds = '{}'`);

  function previewRows(base, name) {
    /** Each row makes its own preview, since there can be only one. */
    const reading = (params) => ({
      role: 'viewer',
      names: true,
      isOwnersOnly: true,
      absentAs: 410,
      async fresh() {
        await expireAll();
        const { preview } = await prepare(owner, run, {}, base);
        return { params: { id: preview.id, ...params }, query: { inventory: preview.inventory_sha256 } };
      },
    });
    return {
      [`prepare${name}Preview`]: {
        role: 'viewer',
        names: true,
        json: { run, scope: 'whole_run' },
        ...EXPORTING,
        fresh: async () => void (await expireAll()),
      },
      [`read${name}Preview`]: reading(),
      // The answer is 204 whether or not there is such a preview.
      [`discard${name}Preview`]: { ...reading(), ...EXPORTING, names: false },
      [`download${name}Archive`]: reading(),
      [`inspect${name}File`]: reading({ file: 'index.html' }),
      [`inspect${name}FileInFolder`]: reading({ folder: 'en', file: 'index.html' }),
    };
  }

  return {
    importReplayLogs: { role: 'analyst', form: () => logForm(claudeLog([say('Hello')])) },
    deleteReplayImport: {
      role: 'analyst',
      names: true,
      isOwnersOnly: true,
      fresh: async () => ({ params: { run: await newImport() } }),
    },
    listReplayRecords: { role: 'viewer', names: true, params: { run } },
    ...previewRows(LOCAL_PREVIEWS, 'Replay'),
    ...previewRows(TEAM_PREVIEWS, 'TeamReplay'),
  };
}
