import semver from 'semver';
import { z } from 'zod';
import type { Distribution, UpdateStatus } from '../../schemas/generated/updates.js';
import { gitHubRepository, type Installation } from './installation.js';

/** All that is taken from a reply. A tag goes into a command, so it may hold nothing but a version. */
export const Release = z.object({
  tag: z
    .string()
    .regex(/^v?\d[\w.+-]*$/)
    .refine((tag) => semver.valid(tag) !== null),
  publishedAt: z.iso.datetime({ offset: true }).optional(),
});
export type Release = z.infer<typeof Release>;

export const versionOf = ({ tag }: Release): string => tag.replace(/^v/, '');

/** Where an installation learns of releases, and how it upgrades to one. */
export interface Channel {
  source: NonNullable<UpdateStatus['source']>;
  url: string;
  accept: string;
  reply: z.ZodType<Release>;
  upgrade(release: Release): { url: string; command: string; imageTag?: string };
}

export const SIGNING_MODES = { source: 'source-checkout', docker: 'container', npm: 'npm-registry' } as const;

const onGitHub = (
  repository: string,
  steps: (release: Release) => { command: string; imageTag?: string },
): Channel => ({
  source: 'github-releases',
  url: `https://api.github.com/repos/${repository}/releases/latest`,
  accept: 'application/vnd.github+json',
  reply: z
    .object({ tag_name: z.string(), published_at: z.string().nullish() })
    .transform((reply): Release => ({ tag: reply.tag_name, publishedAt: reply.published_at ?? undefined }))
    .pipe(Release),
  upgrade: (release) => ({
    url: `https://github.com/${repository}/releases/tag/${encodeURIComponent(release.tag)}`,
    ...steps(release),
  }),
});

const CHANNELS: Record<Distribution, (name: string, repository: string) => Channel> = {
  source: (_name, repository) =>
    onGitHub(repository, ({ tag }) => ({ command: `git fetch --tags && git checkout ${tag} && npm ci` })),

  docker: (name, repository) =>
    onGitHub(repository, (release) => {
      const imageTag = versionOf(release).replace('+', '-');
      const context = `https://github.com/${repository}.git#${release.tag}`;
      return { imageTag, command: `docker build -t ${name.replace('@', '')}:${imageTag} ${context}` };
    }),

  npm: (name, repository) => ({
    source: 'npm-registry',
    url: `https://registry.npmjs.org/${name.replace('/', '%2F')}/latest`,
    accept: 'application/json',
    reply: z
      .object({ name: z.literal(name), version: z.string(), repository: z.unknown() })
      // A package of the same name from another repository is not ours to recommend.
      .refine((reply) => gitHubRepository(reply.repository)?.toLowerCase() === repository.toLowerCase())
      .transform(({ version }): Release => ({ tag: version }))
      .pipe(Release),
    upgrade: ({ tag }) => ({
      url: `https://www.npmjs.com/package/${name}/v/${tag}`,
      command: `npm install --global ${name}@${tag}`,
    }),
  }),
};

export function channelOf({ manifest, distribution }: Installation): Channel | undefined {
  const repository = gitHubRepository(manifest.repository);
  return repository === undefined ? undefined : CHANNELS[distribution](manifest.name, repository);
}
