export type ProvidersTables = object;
