export const PROVIDERS_CODES = {
  provider_active: 400,
  provider_key_required: 400,
  AI_DISABLED: 403,
  PROVIDER_NOT_FOUND: 404,
  provider_secret_unreadable: 409,
  too_many_providers: 409,
  model_call_failed: 502,
} as const;
