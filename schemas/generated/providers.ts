// Generated from schemas/openapi/providers.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';

export const ProviderName = Type.String({ pattern: '^[^\\p{Cc}\\p{Cs}]*$', minLength: 1, maxLength: 200 });
export type ProviderName = Type.Static<typeof ProviderName>;

export const ProviderModelName = Type.String({ pattern: '^[!-~]+$', maxLength: 200 });
export type ProviderModelName = Type.Static<typeof ProviderModelName>;

export const ProviderModels = Type.Object(
  {
    primary: ProviderModelName,
    light: ProviderModelName,
    subAgent: Type.Optional(Type.String({ pattern: '^[!-~]*$', maxLength: 200 })),
  },
  { additionalProperties: false },
);
export type ProviderModels = Type.Static<typeof ProviderModels>;

export const ProviderField = Type.String({ pattern: '^[ -~\\t\\r\\n]*$', maxLength: 8192 });
export type ProviderField = Type.Static<typeof ProviderField>;

export const ProviderConnection = Type.Object(
  {
    baseUrl: Type.Optional(ProviderField),
    apiKey: Type.Optional(ProviderField),
    claudeBaseUrl: Type.Optional(ProviderField),
    claudeApiKey: Type.Optional(ProviderField),
    claudeAuthToken: Type.Optional(ProviderField),
    openaiBaseUrl: Type.Optional(ProviderField),
    openaiApiKey: Type.Optional(ProviderField),
    agentRuntime: Type.Optional(ProviderField),
    openaiProtocol: Type.Optional(Type.Enum(['responses', 'chat_completions'])),
    useBedrock: Type.Optional(Type.Boolean()),
    awsBearerToken: Type.Optional(ProviderField),
    awsAccessKeyId: Type.Optional(ProviderField),
    awsSecretAccessKey: Type.Optional(ProviderField),
    awsSessionToken: Type.Optional(ProviderField),
    awsProfile: Type.Optional(ProviderField),
    awsRegion: Type.Optional(ProviderField),
    gcpProjectId: Type.Optional(ProviderField),
    gcpRegion: Type.Optional(ProviderField),
  },
  { additionalProperties: false },
);
export type ProviderConnection = Type.Static<typeof ProviderConnection>;

export const ProviderTuning = Type.Object(
  {
    maxTurns: Type.Optional(Type.Integer({ minimum: 1, maximum: 1000 })),
    effort: Type.Optional(Type.Enum(['low', 'medium', 'high', 'max'])),
    fullPerTurnMs: Type.Optional(Type.Integer({ minimum: 1, maximum: 3600000 })),
    quickPerTurnMs: Type.Optional(Type.Integer({ minimum: 1, maximum: 3600000 })),
    maxBudgetUsd: Type.Optional(Type.Number({ minimum: 0 })),
    verifierTimeoutMs: Type.Optional(Type.Integer({ minimum: 1, maximum: 3600000 })),
    classifierTimeoutMs: Type.Optional(Type.Integer({ minimum: 1, maximum: 3600000 })),
    enableSubAgents: Type.Optional(Type.Boolean()),
    enableVerification: Type.Optional(Type.Boolean()),
  },
  { additionalProperties: false },
);
export type ProviderTuning = Type.Static<typeof ProviderTuning>;

export const ProviderEntries = Type.Record(
  Type.String(),
  Type.String({ pattern: '^[ -~]*$', maxLength: 8192 }),
  { maxProperties: 32, propertyNames: { pattern: '^[A-Za-z][\\w-]{0,99}$' } },
);
export type ProviderEntries = Type.Static<typeof ProviderEntries>;

export const ProviderCustom = Type.Object(
  { headers: Type.Optional(ProviderEntries), envOverrides: Type.Optional(ProviderEntries) },
  { additionalProperties: false },
);
export type ProviderCustom = Type.Static<typeof ProviderCustom>;

export const ProviderChange = Type.Object({
  name: Type.Optional(ProviderName),
  models: Type.Optional(
    Type.Object(
      {
        primary: Type.Optional(ProviderModelName),
        light: Type.Optional(ProviderModelName),
        subAgent: Type.Optional(Type.String({ pattern: '^[!-~]*$', maxLength: 200 })),
      },
      { additionalProperties: false },
    ),
  ),
  connection: Type.Optional(ProviderConnection),
  tuning: Type.Optional(Type.Union([ProviderTuning, Type.Null()])),
  custom: Type.Optional(Type.Union([ProviderCustom, Type.Null()])),
});
export type ProviderChange = Type.Static<typeof ProviderChange>;

export const NewProvider = Type.Object({
  name: ProviderName,
  type: Type.String({ maxLength: 100 }),
  category: Type.Optional(Type.Enum(['official', 'custom'])),
  models: ProviderModels,
  connection: Type.Optional(ProviderConnection),
  tuning: Type.Optional(Type.Union([ProviderTuning, Type.Null()])),
  custom: Type.Optional(Type.Union([ProviderCustom, Type.Null()])),
});
export type NewProvider = Type.Static<typeof NewProvider>;

export const ProviderProfile = Type.Object(
  {
    id: Type.String(),
    name: Type.String(),
    category: Type.Enum(['official', 'custom']),
    type: Type.String(),
    isActive: Type.Boolean(),
    createdAt: Type.String(),
    updatedAt: Type.String(),
    models: ProviderModels,
    connection: ProviderConnection,
    tuning: Type.Optional(ProviderTuning),
    custom: Type.Optional(ProviderCustom),
    ignoredSettings: Type.Optional(Type.Array(Type.String())),
  },
  { additionalProperties: false },
);
export type ProviderProfile = Type.Static<typeof ProviderProfile>;

export const ProviderTemplate = Type.Object(
  {
    type: Type.String(),
    displayName: Type.String(),
    requiredFields: Type.Array(Type.String()),
    defaultModels: ProviderModels,
    availableModels: Type.Array(
      Type.Object(
        { id: Type.String(), name: Type.String(), tier: Type.Enum(['primary', 'light']) },
        { additionalProperties: false },
      ),
    ),
    defaultConnection: ProviderConnection,
  },
  { additionalProperties: false },
);
export type ProviderTemplate = Type.Static<typeof ProviderTemplate>;

export const ProviderTestResult = Type.Object(
  {
    success: Type.Boolean(),
    latencyMs: Type.Integer(),
    modelVerified: Type.Boolean(),
    error: Type.Optional(Type.String()),
    code: Type.Optional(Type.String()),
    retryable: Type.Optional(Type.Boolean()),
  },
  { additionalProperties: false },
);
export type ProviderTestResult = Type.Static<typeof ProviderTestResult>;

export const listProviders = {
  operationId: 'listProviders',
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), providers: Type.Array(ProviderProfile) },
      { additionalProperties: false },
    ),
  },
};

export const createProvider = {
  operationId: 'createProvider',
  body: NewProvider,
  response: {
    '201': Type.Object(
      { success: Type.Literal(true), provider: ProviderProfile },
      { additionalProperties: false },
    ),
  },
};

export const listProviderTemplates = {
  operationId: 'listProviderTemplates',
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), templates: Type.Array(ProviderTemplate) },
      { additionalProperties: false },
    ),
  },
};

export const getEffectiveProvider = {
  operationId: 'getEffectiveProvider',
  response: {
    '200': Type.Object(
      {
        success: Type.Literal(true),
        source: Type.Enum(['provider-manager', 'env-fallback']),
        provider: Type.Union([ProviderProfile, Type.Null()]),
        env: Type.Optional(Type.Record(Type.String(), Type.String())),
      },
      { additionalProperties: false },
    ),
  },
};

export const deactivateProvider = { operationId: 'deactivateProvider' };

export const getProvider = {
  operationId: 'getProvider',
  params: Type.Object({ id: Type.String() }),
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), provider: ProviderProfile },
      { additionalProperties: false },
    ),
  },
};

export const updateProvider = {
  operationId: 'updateProvider',
  params: Type.Object({ id: Type.String() }),
  body: ProviderChange,
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), provider: ProviderProfile },
      { additionalProperties: false },
    ),
  },
};

export const deleteProvider = { operationId: 'deleteProvider', params: Type.Object({ id: Type.String() }) };

export const activateProvider = {
  operationId: 'activateProvider',
  params: Type.Object({ id: Type.String() }),
};

export const pinProviderRuntime = {
  operationId: 'pinProviderRuntime',
  params: Type.Object({ id: Type.String() }),
  body: Type.Object({ agentRuntime: Type.String({ minLength: 1, maxLength: 100 }) }),
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), provider: ProviderProfile },
      { additionalProperties: false },
    ),
  },
};

export const rotateProviderSecret = {
  operationId: 'rotateProviderSecret',
  params: Type.Object({ id: Type.String() }),
  body: Type.Object(
    { apiKey: Type.Optional(Type.String({ pattern: '^\\s*[!-~]+\\s*$', maxLength: 8192 })) },
    { additionalProperties: false },
  ),
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), secretVersion: Type.Integer(), provider: ProviderProfile },
      { additionalProperties: false },
    ),
  },
};

export const testProvider = {
  operationId: 'testProvider',
  params: Type.Object({ id: Type.String() }),
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), result: ProviderTestResult },
      { additionalProperties: false },
    ),
  },
};
