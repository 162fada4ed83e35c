import type { ProviderConnection, ProviderTemplate } from '../../schemas/generated/providers.js';
import { ANTHROPIC_URL, DEFAULT_MODELS, OPENAI_URL } from '../platform/settings/ai.js';

const template = (
  type: string,
  displayName: string,
  required: keyof ProviderConnection,
  defaultModels: { primary: string; light: string },
  defaultConnection: ProviderConnection,
): ProviderTemplate => ({
  type,
  displayName,
  requiredFields: [`connection.${required}`],
  defaultModels,
  availableModels: (['primary', 'light'] as const)
    .filter((tier) => tier === 'primary' || defaultModels.light !== defaultModels.primary)
    .map((tier) => ({ id: defaultModels[tier], name: defaultModels[tier], tier })),
  defaultConnection,
});

type Vendor = [
  type: string,
  name: string,
  root: string,
  anthropic: string,
  openAi: string,
  primary: string,
  light?: string,
];

/** These serve both protocols, each at a path below one root. */
// prettier-ignore
const VENDORS: Vendor[] = [
  ['deepseek', 'DeepSeek', 'https://api.deepseek.com', '/anthropic', '/v1', 'deepseek-flash'],
  ['glm', 'Zhipu GLM', 'https://open.bigmodel.cn/api', '/anthropic', '/paas/v4', 'glm-4.6', 'glm-4.5-air'],
  ['qwen', 'Qwen', 'https://dashscope.aliyuncs.com', '/apps/anthropic', '/compatible-mode/v1', 'qwen-plus', 'qwen-flash'],
  ['qwen_coding', 'Qwen Coding Plan', 'https://coding.dashscope.aliyuncs.com', '/apps/anthropic', '/v1', 'qwen3-coder-plus'],
  ['kimi', 'Kimi', 'https://api.moonshot.cn', '/anthropic', '/v1', 'kimi-k2.6'],
  ['kimi_code', 'Kimi Code', 'https://api.kimi.com/coding', '', '/v1', 'kimi-for-coding'],
  ['doubao', 'Doubao', 'https://ark.cn-beijing.volces.com/api/coding', '', '/v3', 'ark-code-latest'],
  ['minimax', 'MiniMax', 'https://api.minimaxi.com', '/anthropic', '/v1', 'MiniMax-M2'],
  ['xiaomi', 'Xiaomi MiMo', 'https://api.xiaomimimo.com', '/anthropic', '/v1', 'mimo-v2.6-flash'],
  ['tencent_token_plan', 'Tencent Token Plan', 'https://api.lkeap.cloud.tencent.com/plan', '/anthropic', '/v3', 'tc-code-latest'],
  ['tencent_coding_plan', 'Tencent Coding Plan', 'https://api.lkeap.cloud.tencent.com/coding', '/anthropic', '/v3', 'tc-code-latest'],
  ['hunyuan', 'Tencent Hunyuan', 'https://api.hunyuan.cloud.tencent.com', '/anthropic', '/v1', 'hunyuan-2.0-instruct-20251111'],
  ['qianfan', 'Baidu Qianfan', 'https://qianfan.baidubce.com', '/anthropic', '/v2', 'deepseek-v3.2'],
  ['stepfun', 'StepFun', 'https://api.stepfun.com', '', '/v1', 'step-3.5-flash'],
  ['siliconflow', 'SiliconFlow', 'https://api.siliconflow.cn', '', '/v1', 'deepseek-ai/DeepSeek-V3.2'],
  ['huawei', 'Huawei Cloud MaaS', 'https://api.modelarts-maas.com', '/anthropic', '/v1', 'deepseek-v3.2'],
];

export const TEMPLATES: ProviderTemplate[] = [
  template('anthropic', 'Anthropic', 'claudeApiKey', DEFAULT_MODELS.anthropic, {
    claudeBaseUrl: ANTHROPIC_URL,
  }),
  template('openai', 'OpenAI', 'openaiApiKey', DEFAULT_MODELS.openai, {
    openaiBaseUrl: OPENAI_URL,
    openaiProtocol: 'responses',
  }),
  template(
    'ollama',
    'Ollama',
    'openaiBaseUrl',
    { primary: 'qwen3:30b', light: 'qwen3:8b' },
    { openaiBaseUrl: 'http://localhost:11434/v1', openaiProtocol: 'chat_completions' },
  ),
  ...VENDORS.map(([type, name, root, anthropic, openAi, primary, light = primary]) =>
    template(
      type,
      name,
      'apiKey',
      { primary, light },
      { claudeBaseUrl: root + anthropic, openaiBaseUrl: root + openAi, openaiProtocol: 'chat_completions' },
    ),
  ),
];

export const templateOf = (type: string): ProviderTemplate | undefined =>
  TEMPLATES.find((known) => known.type === type);
