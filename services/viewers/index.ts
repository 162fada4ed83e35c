export interface Viewers {
  close(): Promise<void>;
}

export const createViewers = (_dependencies: object): Viewers => ({ close: () => Promise.resolve() });
