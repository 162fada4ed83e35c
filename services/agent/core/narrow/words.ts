// The words that a measurement is told in. Each pair is English, then Chinese.
import type { Dimension, EntityName, Gap } from '../measure/index.js';

export type Pair = readonly [en: string, zh: string];

/** One of them in English, and in Chinese its name and the word that counts it. */
export const NOUNS: Record<EntityName, readonly [en: string, zh: string, counter: string]> = {
  slice: ['slice', '切片', '个'],
  self_time: ['slice', '切片', '个'],
  frame: ['frame', '帧', '个'],
  cpu: ['run on a CPU', 'CPU 运行', '段'],
  state: ['stretch', '状态', '段'],
  binder: ['binder call', 'binder 调用', '次'],
  lock: ['lock contention', '锁竞争', '次'],
  gc: ['GC', 'GC', '次'],
  counter: ['counter sample', '计数器采样', '个'],
  power: ['power sample', '功耗采样', '个'],
  log: ['log line', '日志', '条'],
  heap: ['reachable instance', '存活实例', '个'],
  thread: ['thread', '线程', '个'],
  process: ['process', '进程', '个'],
  launch: ['launch', '启动', '次'],
  scene: ['scene', '场景', '个'],
  device: ['fact', '设备信息', '项'],
};

export const FIELDS: Record<Dimension, Pair> = {
  name: ['name', '名称'],
  thread: ['thread', '线程'],
  process: ['process', '进程'],
  kind: ['kind', '类型'],
  peer: ['peer', '对端'],
  cpu: ['CPU', 'CPU'],
  core: ['core type', '核心类型'],
};

/** Where an entity has a word of its own for a field. */
export const OWN_FIELDS: Partial<Record<`${EntityName}.${Dimension}`, Pair>> = {
  'slice.name': ['slice', '切片'],
  'self_time.name': ['slice', '切片'],
  'binder.name': ['method', '方法'],
  'binder.peer': ['server', '服务端'],
  'lock.name': ['lock', '锁'],
  'lock.peer': ['owner', '持锁线程'],
  'log.name': ['tag', '标签'],
  'heap.name': ['class', '类'],
  'power.name': ['rail', '电源轨'],
  'launch.kind': ['type', '类型'],
  'state.kind': ['state', '状态'],
  'frame.kind': ['jank type', '卡顿类型'],
};

/** Kinds, core types, scenes and facts, in Chinese. */
export const TERMS: Record<string, string> = {
  janky: '卡顿', running: '运行', runnable: '可运行（等待 CPU）', sleeping: '睡眠', uninterruptible: '不可中断睡眠', io: 'IO 等待', blocked: '阻塞',
  sync: '同步', oneway: '异步', monitor: 'monitor ', runtime: '运行时', young: '年轻代', full: '全量', explicit: '显式', wait: '等待', blocking: '阻塞式', stuffed: '缓冲区积压', charging: '充电中', discharging: '未充电', on: '亮屏', off: '灭屏', debuggable: '可调试', release: '不可调试', battery: '电池状态', screen: '屏幕状态', 'app build': '应用构建', 'app version code': '应用版本号',
  fatal: '致命', error: '错误', warning: '警告', info: '信息', debug: '调试', verbose: '详细', cold: '冷', warm: '温', hot: '热',
  little: '小核', mid: '中核', big: '大核', emulator: '模拟器', physical: '真机',
  cold_start: '冷启动', warm_start: '温启动', hot_start: '热启动', scroll: '滑动', inertial_scroll: '惯性滑动', jank_region: '连续卡顿', tap: '点击', navigation: '页面跳转', anr: '无响应',
  model: '设备型号', 'Android version': 'Android 版本', 'API level': 'API 级别', 'build type': '构建类型', fingerprint: '构建指纹', hardware: '设备类型', kernel: '内核版本',
  architecture: 'CPU 架构', 'CPU count': 'CPU 核数', RAM: '总内存', 'refresh rate': '屏幕刷新率', 'vsync period': 'vsync 周期', 'trace length': 'trace 时长',
};

export const ENGLISH_TERMS: Record<string, string> = { io: 'waiting for I/O', uninterruptible: 'in uninterruptible sleep', stuffed: 'buffer-stuffed', release: 'not debuggable', jank_region: 'run of janky frames', inertial_scroll: 'fling', cold_start: 'cold start', warm_start: 'warm start', hot_start: 'hot start', anr: 'ANR', physical: 'a physical device', emulator: 'an emulator' };

/** What a trace lacks, after "it has no". */
export const LACKS: Record<Gap, Pair> = {
  slice: ['slices', '切片数据'],
  self_time: ['slices', '切片数据'],
  frame: ['frame data', '帧数据'],
  cpu: ['scheduling data', '调度数据'],
  state: ['scheduling data', '调度数据'],
  binder: ['binder events', 'binder 数据'],
  lock: ['lock contention data', '锁竞争数据'],
  gc: ['GC data', 'GC 数据'],
  counter: ['counters', '计数器数据'],
  power: ['power rails', '电源轨数据'],
  log: ['logcat data', '日志数据'],
  heap: ['Java heap dump', 'Java 堆转储'],
  thread: ['thread data', '线程数据'],
  process: ['process data', '进程数据'],
  launch: ['finished launch', '已完成的启动记录'],
  scene: ['scenes', '场景数据'],
  device: ['record of that', '这项设备数据'],
  core: ['data that tells big cores from little ones', '能区分大小核的数据'],
  io: ['data on I/O waits', 'IO 等待数据'],
  rows: ['such data for that process, id or time', '该进程、编号或时间的相应数据'],
  window: ['data for that time, which lies outside it', '该时间范围的数据'],
};

export const ORDINALS: Pair[] = [['', ''], ['second ', '第二'], ['third ', '第三']];
