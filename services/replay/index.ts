export interface Replay {
  close(): Promise<void>;
}

export const startReplay = (_dependencies: object): Promise<Replay> =>
  Promise.resolve({ close: () => Promise.resolve() });
