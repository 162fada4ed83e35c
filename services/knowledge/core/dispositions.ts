import type { WikiAuditRow } from '../../../schemas/generated/knowledge/wikis.js';
import type { Skill } from '../../analysis/skills/definition.js';
import type { Article } from './articles.js';
import { indexWords } from './words.js';

interface Domain {
  id: string;
  about: RegExp;
  /** The tags of Skills that measure it. Without any, a trace cannot show it. */
  tags?: string[];
  /** Each a Skill and a metric of it that is tested against Macrobenchmark's published results. */
  validated?: string[];
}

const DOMAINS: Domain[] = [
  {
    id: 'startup',
    about: /\b(startup|launch|(cold|warm|hot) start|ttid|ttfd)\b|启动/,
    tags: ['startup'],
    validated: ['startup_analysis#startup.first_frame_ms'],
  },
  {
    id: 'jank',
    about: /\b(jank|scroll(ing)?|dropped frames?)\b|卡顿|掉帧|滑动/,
    tags: ['scrolling', 'jank'],
    validated: [
      'scrolling_analysis#scrolling.frame_cpu_p50_ms',
      'scrolling_analysis#scrolling.frame_overrun_p50_ms',
    ],
  },
  {
    id: 'rendering',
    about: /\b(render(ing)?|frames?|vsync|choreographer|surfaceflinger|gpu|compose)\b|渲染|绘制/,
    tags: ['frames', 'gpu', 'rendering'],
  },
  { id: 'cpu', about: /\b(cpu|sched(uler|uling)?|threads?)\b|调度|线程/, tags: ['cpu', 'scheduling'] },
  { id: 'memory', about: /\b(memory|gc|heap|lmkd?|oom)\b|内存/, tags: ['memory'] },
  { id: 'binder', about: /\b(binder|ipc)\b|跨进程/, tags: ['binder'] },
  { id: 'locks', about: /\b(locks?|contention|mutex|anr)\b|锁|无响应/, tags: ['lock', 'locks', 'anr'] },
  { id: 'input', about: /\b(input|touch)\b|输入|触摸/, tags: ['input'] },
  { id: 'power', about: /\b(power|battery|thermal|wakelock)\b|功耗|电量|温控/, tags: ['power', 'thermal'] },
  { id: 'storage', about: /\b(io|disk|storage|f2fs)\b|存储|磁盘/, tags: ['io'] },
  { id: 'network', about: /\b(network|tcp|http)\b|网络/, tags: ['network'] },
  { id: 'media', about: /\b(camera|audio|video|codec)\b|相机|音频|视频/, tags: ['camera', 'audio', 'video'] },
  {
    id: 'platform',
    about:
      /\b(android|aosp|framework|architecture|zygote|art|kernel|perfetto|performance)\b|架构|原理|性能|内核/,
  },
];

const RETIRED_STATUSES = ['deprecated', 'quarantined', 'superseded'];

function rowOf(article: Article, skills: Skill[]): WikiAuditRow {
  const { path, title, status, tags, metadataError, duplicateOf, isEligible } = article;
  const row = {
    relativePath: path,
    title,
    status,
    retrievalEligible: isEligible,
    duplicateOf,
    candidateSkillIds: [],
    validatedAssertionRefs: [],
  };
  if (metadataError) return { ...row, disposition: 'metadata_error', reason: metadataError };
  if (duplicateOf ?? RETIRED_STATUSES.includes(status ?? '')) {
    const reason = duplicateOf ? 'Another article has the same body.' : `Its status is ${status}.`;
    return { ...row, disposition: 'duplicate_or_superseded', reason };
  }

  const subject = indexWords([title, path, ...tags].join(' ')).join(' ') + ` ${title} ${tags.join(' ')}`;
  const domains = DOMAINS.filter(({ about }) => about.test(subject));
  const wanted = domains.flatMap((domain) => domain.tags ?? []);
  const ownTags = tags.map((tag) => tag.toLowerCase());
  const candidateSkillIds = skills
    .filter(({ meta }) => meta.tags?.some((tag) => wanted.includes(tag) || ownTags.includes(tag)))
    .map(({ name }) => name)
    .sort();
  const validatedAssertionRefs = domains.flatMap(({ validated = [] }) => validated);

  const verdicts = [
    [
      validatedAssertionRefs,
      'validated_trace_skill',
      'A Skill that is tested against published results measures its subject.',
    ],
    [candidateSkillIds, 'candidate_skill_match', "A Skill's tags match its subject."],
    [wanted, 'deferred_missing_schema_or_fixture', 'A trace can show its subject, but no Skill covers it.'],
    [domains, 'explanation_only', 'It explains the platform, and names nothing that a trace shows.'],
  ] as const;
  const [
    ,
    disposition = 'non_perfetto',
    reason = 'Its title, path and tags name no subject of Android performance.',
  ] = verdicts.find(([evidence]) => evidence.length > 0) ?? [];
  return {
    ...row,
    disposition,
    reason,
    candidateSkillIds,
    validatedAssertionRefs,
    matchedDomainIds: domains.map(({ id }) => id),
  };
}

/** Judges each article by its title, path and tags. No row holds any of its prose. */
export const auditArticles = (articles: Article[], skills: Skill[]): WikiAuditRow[] =>
  articles.map((article) => rowOf(article, skills));
