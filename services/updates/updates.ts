import type { UpdateStatus } from '../../schemas/generated/updates.js';
import type { Config } from '../platform/config.js';
import type { Network } from './ask.js';
import { channelOf, SIGNING_MODES } from './channels.js';
import { thisInstallation, type Installation } from './installation.js';
import { watch, type Finding, type Watch } from './watch.js';

/** Whether a newer version is out. It concerns the server, so it is the same for every tenant. */
export interface Updates {
  /** Answers at once. An expired answer starts a check in the background. */
  status(): Promise<UpdateStatus>;
  check(): Promise<UpdateStatus>;
}

const NETWORK: Network = { fetch: (url, init) => fetch(url, init), timeoutMs: 10_000, now: () => Date.now() };

const idle = (state: Finding['state']): Watch => ({
  status: () => ({ state }),
  check: () => Promise.resolve({ state }),
});

const describe = ({ manifest, distribution, commit }: Installation): UpdateStatus['current'] => ({
  distribution,
  channel: 'stable',
  version: manifest.version,
  commit,
  target: { os: process.platform, arch: process.arch },
  signingMode: SIGNING_MODES[distribution],
});

/** No setting and no request can change where the check goes. Only code can, through the second argument. */
export function createUpdates(
  { config }: { config: Pick<Config, 'updates' | 'dataDir'> },
  { installation, network = NETWORK }: { installation?: Installation; network?: Network } = {},
): Updates {
  async function watchOf(installed: Installation): Promise<Watch> {
    if (!config.updates.isEnabled) return idle('disabled');
    const channel = channelOf(installed);
    return channel ? watch(channel, installed, network, config.dataDir) : idle('unsupported_channel');
  }

  async function start(): Promise<[Installation, Watch]> {
    const installed = installation ?? (await thisInstallation());
    return [installed, await watchOf(installed)];
  }

  let started: ReturnType<typeof start> | undefined;
  const answer = (method: keyof Watch) => async (): Promise<UpdateStatus> => {
    const [installed, watched] = await (started ??= start());
    return { schemaVersion: 1, ...(await watched[method]()), current: describe(installed) };
  };
  return { status: answer('status'), check: answer('check') };
}
