import type { TraceConfigProposal } from '../../../schemas/generated/capture.js';
import type { ProbeName } from './probes.js';

export type PresetName = TraceConfigProposal['preset'];

export interface Preset {
  label: string;
  intent: TraceConfigProposal['intent'];
  seconds: number;
  minSeconds?: number;
  bufferMib: number;
  /** Beyond COMMON_PROBES. */
  probes: ProbeName[];
  /** How sure a proposal is when one of the keywords matches. */
  confidence: 'high' | 'medium';
  keywords: string[];
  /** A match outranks any number of matches of a preset without this. */
  decisive?: true;
  /** For a preset that profiles one app: the preset to propose when none is named. */
  withoutApp?: PresetName;
  warning?: string;
}

export const COMMON_PROBES: ProbeName[] = [
  'processes',
  'scheduling',
  'kernelSymbols',
  'clocks',
  'polledClocks',
  'heat',
  'deviceState',
  'lifecycle',
];
const UI: ProbeName[] = ['frames', 'input', 'binder', 'runtime'];
const MEMORY: ProbeName[] = ['memory', 'pressure', 'buffers', 'binder', 'runtime'];
const words = (list: string): string[] => list.split(', ');

/** In the order that settles a tie between keyword counts. */
export const PRESETS: Record<PresetName, Preset> = {
  camera: {
    label: 'Camera',
    intent: 'camera',
    seconds: 20,
    bufferMib: 96,
    probes: ['camera', 'buffers', ...UI],
    confidence: 'high',
    keywords: words('camera, camera2, camerax, viewfinder, shutter, 相机, 摄像头, 拍照, 取景'),
    decisive: true,
  },
  startup: {
    label: 'App startup',
    intent: 'startup',
    seconds: 20,
    bufferMib: 64,
    probes: [...UI, 'loading', 'storage'],
    confidence: 'high',
    keywords: words(
      'startup, start up, launch, cold start, warm start, hot start, first frame, ttid, ttfd, splash, 启动, 首帧, 首屏',
    ),
  },
  scrolling: {
    label: 'Scrolling and jank',
    intent: 'scrolling',
    seconds: 15,
    bufferMib: 64,
    probes: [...UI, 'gpu'],
    confidence: 'high',
    keywords: words(
      'scroll, jank, fling, stutter, dropped frame, frame drop, frame rate, fps, animation, 滑动, 滚动, 卡顿, 掉帧, 丢帧, 帧率',
    ),
  },
  anr: {
    label: 'ANRs and a blocked main thread',
    intent: 'anr',
    seconds: 30,
    bufferMib: 96,
    probes: [...UI, 'loading', 'storage', 'logs'],
    confidence: 'high',
    keywords: words(
      'anr, not responding, unresponsive, hang, freeze, frozen, deadlock, blocked, lock contention, 无响应, 卡死, 死锁, 阻塞',
    ),
  },
  'memory-profile': {
    label: "One app's native and Java heap",
    intent: 'memory',
    seconds: 60,
    minSeconds: 20,
    bufferMib: 256,
    probes: ['nativeHeap', 'javaHeap', ...MEMORY],
    confidence: 'high',
    keywords: words(
      'heap dump, heapdump, hprof, heapprofd, heap profile, heap profiling, heap graph, native heap, java heap, 堆转储, 堆快照, 堆分析',
    ),
    decisive: true,
    withoutApp: 'memory',
  },
  memory: {
    label: 'Memory',
    intent: 'memory',
    seconds: 30,
    bufferMib: 96,
    probes: [...MEMORY, 'logs'],
    confidence: 'high',
    keywords: words(
      'memory, gc, garbage collection, oom, lmk, lmkd, leak, reclaim, rss, heap, dmabuf, 内存, 泄漏, 泄露, 垃圾回收',
    ),
  },
  power: {
    label: 'Power and heat',
    intent: 'power',
    seconds: 60,
    bufferMib: 128,
    probes: ['energy', 'wakelocks', 'network', 'gpu'],
    confidence: 'high',
    keywords: words(
      'power, battery, drain, energy, wakelock, wake lock, wakeup, suspend, thermal, heat, overheat, throttling, 功耗, 耗电, 电池, 发热, 温度, 唤醒, 待机',
    ),
  },
  game: {
    label: 'Games and the GPU',
    intent: 'gpu',
    seconds: 20,
    bufferMib: 96,
    probes: ['gpu', 'gpuDriver', 'frames', 'input'],
    confidence: 'medium',
    keywords: words('game, gpu, vulkan, opengl, shader, render stage, unity, unreal, 游戏, 着色器, 渲染'),
  },
  cpu: {
    label: 'CPU',
    intent: 'generic',
    seconds: 15,
    bufferMib: 64,
    probes: ['samples', 'interrupts'],
    confidence: 'medium',
    keywords: words(
      'cpu, scheduling, scheduler, frequency, idle, irq, interrupt, flame graph, flamegraph, call stack, callstack, 调度, 频率, 负载, 中断, 火焰图',
    ),
  },
  full: {
    label: 'Everything',
    intent: 'generic',
    seconds: 20,
    bufferMib: 128,
    probes: [
      ...UI,
      ...MEMORY,
      'loading',
      'storage',
      'logs',
      'camera',
      'gpu',
      'energy',
      'wakelocks',
      'network',
      'interrupts',
      'samples',
    ],
    confidence: 'medium',
    keywords: words('full, everything, comprehensive, all data, 全量, 全部, 完整'),
    warning:
      'The full preset has a high overhead: it slows the device and fills the buffer quickly. Prefer a narrower one for timings.',
  },
  overview: {
    label: 'A first look',
    intent: 'generic',
    seconds: 20,
    bufferMib: 64,
    probes: [...UI, 'storage', 'network'],
    confidence: 'medium',
    keywords: words('overview, first look, general, network, disk, 概览, 总览, 整体, 网络, 磁盘'),
  },
};
