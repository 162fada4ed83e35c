import { FINDING_NAMES, METRIC_NAMES } from './chinese.js';

const en = {
  unsupported: '[unsupported]',
  findings: 'Findings',
  closerLook: 'A closer look',
  comparison: 'Against the reference trace',
  inSource: 'In the source',
  notInSource:
    'No name in these results was found in a selected codebase. If it is new or has changed, reindex it.',
  limits: 'Limits',
  nothingWrong: 'No check found a problem.',
  notSlow: 'The launch is not slow.',
  couldBeQuicker: 'The launch is not slow, though it could be quicker.',
  worse: 'This trace is worse than the reference.',
  better: 'This trace is better than the reference.',
  alike: 'By its main metric, this trace is no different from the reference.',
  remarks: 'Also seen',
  cannotAnswer: 'This trace cannot answer that.',
  notUnderstood:
    'That cannot be answered here. No Skill answers that question, and no model is configured. Ask about a subject such as startup, jank, ANRs, binder calls, locks, CPU, memory or power.',
  needsTrace: 'Which trace should I look at? Upload one, and start a conversation with its traceId.',
  nothingToCheck: 'This trace holds none of the data that the usual checks need.',
  against: 'against',
  noComparison: 'No metric was measured in both traces.',
  oneRunEach: 'With one trace a side, a difference may be noise. A gate tells the two apart.',
  stoppedEarly: 'The analysis stopped early.',
  soFar: 'This is what the Skills had found by then.',
  hasMore: 'A full analysis would look into the worst of these.',
  skillLanguage: '',
  metricNames: new Map<string, string>(),
  findingNames: new Map<string, string>(),
};

const zh: typeof en = {
  unsupported: '[未经证实]',
  findings: '发现',
  closerLook: '深入分析',
  comparison: '与参考 trace 对比',
  inSource: '源码位置',
  notInSource: '所选代码库中未找到这些结果里的名称。若代码库刚注册或已有改动，请重建索引。',
  limits: '局限',
  nothingWrong: '各项检查均未发现问题。',
  notSlow: '这次启动并不慢。',
  couldBeQuicker: '这次启动并不慢，但还可以更快。',
  worse: '比参考 trace 更差。',
  better: '比参考 trace 更好。',
  alike: '主要指标与参考 trace 没有明显差异。',
  remarks: '其他观察',
  cannotAnswer: '这份 trace 无法回答该问题。',
  notUnderstood:
    '无法回答：没有 Skill 涉及这个问题，也未配置模型。可以询问启动、卡顿、ANR、binder 调用、锁、CPU、内存或功耗。',
  needsTrace: '要分析哪份 trace？请先上传，再用它的 traceId 开始对话。',
  nothingToCheck: '这份 trace 不含常规检查所需的数据。',
  against: '参考值',
  noComparison: '没有在两份 trace 中都测得的指标。',
  oneRunEach: '每侧只有一份 trace，差异可能只是噪声。回归门禁可以区分两者。',
  stoppedEarly: '分析提前结束。',
  soFar: '以下是此前 Skill 得到的结果。',
  hasMore: '完整分析会深入检查其中最严重的一项。',
  skillLanguage: '未配置模型，因此 Skill 的详细说明按英文原文引用。',
  metricNames: METRIC_NAMES,
  findingNames: FINDING_NAMES,
};

export const WORDING = { en, 'zh-CN': zh };
export type Language = keyof typeof WORDING;
