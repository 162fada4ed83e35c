// The words for what is measured. Each phrase stands for its plural and its other forms too.
import type { Fact } from '../measure/index.js';
import type { Meaning } from './meaning.js';

export type Entry = [meaning: Meaning, phrases: string];

const kind = (entity: Meaning['entity'], name: string, phrases: string): Entry => [
  { entity, filter: { kind: name } },
  phrases,
];
const counter = (name: string, phrases: string): Entry => [{ entity: 'counter', name }, phrases];
const fact = (name: Fact, phrases: string, is?: string): Entry => [
  { entity: 'device', fact: name, is },
  phrases,
];
const thread = (name: string, phrases: string): Entry => [{ filter: { thread: name } }, phrases];
const core = (size: 'little' | 'mid' | 'big', words: string, chinese: string): Entry => [
  { hint: 'cpu', filter: { core: size } },
  `${chinese}, ${words
    .split(' ')
    .flatMap((word) => [word, `${word} core`, `${word} cpu`, `${word} cluster`])
    .join(', ')}`,
];

const KINDS_OF_DEVICE = ['kind', 'type', 'sort', 'make', 'brand', 'model']
  .flatMap((kind) => ['phone', 'device', 'handset', 'tablet', 'watch'].map((device) => `${kind} ${device}`))
  .join(', ');

export const SUBJECT_WORDS: Entry[] = [
  [
    { hint: 'slice', noun: 'name' },
    'slice, section, trace section, span, task, step, operation, event, marker, 切片, 区间, 任务, 步骤, 操作, 阶段',
  ],
  [{ entity: 'self_time' }, 'self time, own time, exclusive time, 自身耗时'],
  [
    { entity: 'slice', name: 'Application.onCreate' },
    'application oncreate, app oncreate, application init, 应用 oncreate',
  ],
  [{ entity: 'frame' }, 'frame, frame time, frame duration, frametime, vsync id, 帧'],
  [{ entity: 'frame', fn: 'first', flag: 'displays' }, 'first frame, 首帧'],
  [
    { entity: 'frame', fn: 'first', flag: 'time' },
    'first frame take, first frame duration, duration first frame, how long was first frame, how long is first frame',
  ],
  [{ entity: 'launch', flag: 'displays' }, 'ttid, initial display'],
  [{ entity: 'launch', flag: 'displays', is: 'fully drawn' }, 'ttfd, full display, fully drawn, 完全显示'],
  [
    { entity: 'slice', name: 'VerifyClass' },
    'verify, verified, verification, class verification, 类校验, 校验',
  ],
  kind('slice', 'class_load', 'class load, load class, classload, 类加载, 加载类'),
  [
    { entity: 'slice', name: 'shader_compile' },
    'shader compile, shader compilation, compile shader, 着色器编译',
  ],
  [{ entity: 'slice', name: 'texture upload' }, 'texture upload, upload texture, bitmap upload, 纹理上传'],
  [{ entity: 'slice', name: 'inflation' }, 'layout inflation, view inflation, inflate layout, xml inflation'],
  [{ entity: 'slice', name: 'onCreate', ask: 'which' }, 'which activity, what activity, 哪个 activity'],
  kind(
    'frame',
    'janky',
    'jank, dropped frame, drop, missed frame, miss, skipped frame, late frame, late, slow frame, long frame, 长帧, missed deadline, deadline, over budget, 掉帧, 丢帧, 卡顿, 卡帧, 掉, 丢',
  ),
  [
    { entity: 'frame', filter: { kind: 'janky' }, ask: 'share' },
    'jank rate, drop rate, 掉帧率, 卡顿率, 丢帧率',
  ],
  kind(
    'frame',
    'on_time',
    'frame on time, on time frame, not janky, non janky, werent janky, arent janky, good frame, smooth frame, 正常帧',
  ),
  kind('frame', 'stuffed', 'buffer stuffing, stuffed'),
  [{ entity: 'frame', noun: 'kind' }, 'jank type, type jank, kind jank, 卡顿类型'],
  [{ entity: 'frame', filter: { over: 700 } }, 'frozen frame, 冻帧'],
  [{ flag: 'rate' }, 'fps, frame rate, framerate, frames per second, 帧率'],
  [{ entity: 'cpu' }, 'cpu, on cpu, processor, 处理器'],
  [{ entity: 'cpu', flag: 'time' }, 'cpu time, cpu 时间'],
  [
    { entity: 'cpu', filter: { kind: 'switch' } },
    'context switch, ctx switch, sched switch, scheduled in, 上下文切换',
  ],
  [{ hint: 'cpu', ask: 'share' }, 'how busy, how loaded'],
  [
    { entity: 'cpu', ask: 'share', unit: '%' },
    'cpu usage, cpu utilization, cpu utilisation, cpu util, cpu load, cpu 使用率, cpu 占用率, cpu 利用率, cpu 负载',
  ],
  [{ hint: 'cpu' }, 'busy, hog, burn, scheduled, 忙, 调度'],
  [{ entity: 'cpu', ask: 'who', fn: 'max', flag: 'most' }, 'cpu hog, cpu consumer, cpu user'],
  [
    { hint: 'counter', name: 'mem.rss', ask: 'who', fn: 'max', flag: 'most' },
    'memory hog, ram hog, memory consumer',
  ],
  [{ hint: 'cpu', fn: 'min', flag: 'most' }, 'most idle, idle most, least busy, least loaded'],
  [
    { hint: 'cpu', fn: 'max', flag: 'most' },
    'busiest, hottest, hot one, busy one, heavy one, most active, most loaded, 最忙, 最繁忙, 最热, 最活跃',
  ],
  [{ hint: 'cpu', noun: 'thread', fn: 'max', flag: 'most' }, 'hot thread'],
  [{ hint: 'cpu', noun: 'cpu' }, 'core, cpu core, 核, 核心, cpu 核'],
  [{ hint: 'cpu', noun: 'cpu', ask: 'which' }, 'which cpu, what cpu, 哪个 cpu, 哪些 cpu, 哪颗 cpu'],
  [{ hint: 'cpu', noun: 'cpu', fn: 'max', flag: 'most' }, 'busiest cpu, 最忙 cpu'],
  [
    { hint: 'cpu', noun: 'core' },
    'cluster, cpu cluster, core type, type core, kind core, 大小核, 簇, 哪种核, 哪类核, 什么核',
  ],
  core('big', 'big prime large', '大核, 超大核, performance core, perf core'),
  core('mid', 'mid medium middle', '中核'),
  core('little', 'little small efficiency', '小核'),
  [{ entity: 'state', noun: 'kind' }, 'state, thread state, 状态, 线程状态'],
  [{ hint: 'state', filter: { kind: 'running' } }, 'run, ran, 运行, 跑'],
  kind(
    'state',
    'runnable',
    'runnable, runnable but not running, runnable not running, ready, preempted, waiting for cpu, wait for core, waiting on cpu, run queue, runqueue, waiting to run, waiting to be scheduled, scheduling latency, scheduling delay, sched latency, cpu starved, starved, starvation, 可运行, 就绪, 等 cpu, 等待 cpu, 等待调度, 等调度, 调度延迟, 被抢占',
  ),
  kind('state', 'off_cpu', 'off cpu, not running, descheduled, 没在运行, 未运行'),
  kind('state', 'sleeping', 'sleep, asleep, slept, s state, 睡眠, 休眠, 睡'),
  kind(
    'state',
    'uninterruptible',
    'uninterruptible, uninterruptible sleep, d state, state d, disk sleep, 不可中断, 不可中断睡眠, 不可中断休眠, d 状态',
  ),
  kind('state', 'io', 'iowait, io wait, wait for io, wait on io, blocked on io, io 等待, 等 io, 等待 io'),
  [
    { hint: 'state', filter: { kind: 'blocked' } },
    'blocked, wait, stall, stuck, pause, 阻塞, 等待, 等, 卡住, 堵',
  ],
  [
    { entity: 'binder' },
    'binder, binder call, binder transaction, ipc, ipcs, transaction, txn, txns, aidl, rpc, 跨进程, 跨进程调用',
  ],
  kind('binder', 'sync', 'sync, synchronous, two way, blocking binder, 同步'),
  kind('binder', 'oneway', 'async, asynchronous, oneway, one way, 异步'),
  [
    { hint: 'binder', noun: 'peer', ask: 'who' },
    'server, server process, callee, target process, other end, other side, receiver, 对端, 对端进程, 服务端, 目标进程',
  ],
  [{ noun: 'thread', ask: 'which' }, 'caller, client, waiter, 调用方, 发起方, 等待方'],
  [
    { entity: 'lock' },
    'lock, contention, lock contention, contended, mutex, lock wait, 锁, 锁竞争, 锁等待, 等锁, 竞争',
  ],
  kind('lock', 'monitor', 'monitor, monitor contention, monitor lock, java lock'),
  [
    { hint: 'lock', noun: 'peer', ask: 'who' },
    'hold, held, holder, owner, own, owned, blocker, blocking thread, 持有, 持有者, 持锁, 拿着, 占着',
  ],
  [{ entity: 'gc' }, 'gc, gcs, garbage collection, garbage collect, garbage collector, collection, 垃圾回收'],
  kind('gc', 'young', 'young, minor gc, 年轻代'),
  kind('gc', 'full', 'full gc, full gcs, major gc'),
  kind('gc', 'explicit', 'explicit, 显式'),
  [{ entity: 'log' }, 'log, logcat, log line, log message, log entry, log entries, 日志'],
  [{ hint: 'log' }, 'message, 消息'],
  [{ entity: 'log', noun: 'name' }, 'tag, log tag, 标签'],
  kind('log', 'error', 'error, level e, e level, e 级, 错误, 报错, 错误信息, 报错信息'),
  kind('log', 'warning', 'warning, warn, level w, w level, w 级, 警告, 告警'),
  kind('log', 'fatal', 'fatal, 致命'),
  [{ entity: 'log', name: 'avc denied' }, 'selinux, avc, denial, selinux denial, avc denial, avc denied'],
  [{ entity: 'log', name: 'fatal' }, 'crash, 崩溃, 闪退'],
  [{ entity: 'heap' }, 'instance, object, 实例, 对象'],
  [{ hint: 'heap', noun: 'name' }, 'class, 类'],
  [{ hint: 'heap' }, 'heap dump, dump, hprof, alive, reachable, live, shallow, retain, 存活, 活着, 堆转储'],
  [{ entity: 'sample' }, 'cpu sample, stack sample, perf sample, callstack sample, cpu 采样, 调用栈采样'],
  [{ hint: 'sample' }, 'sample, 采样, 采样点, 样本'],
  [{ entity: 'counter' }, 'counter, counter track, 计数器'],
  counter('mem.rss', 'rss, resident, resident memory, resident set, total rss, 常驻内存, 物理内存'),
  [{ hint: 'counter', name: 'mem.rss' }, 'memory, mem, ram, memory usage, 内存, 内存占用'],
  counter('mem.rss.anon', 'anon, anon rss, rss anon, anonymous, anonymous rss, 匿名内存, 匿名页'),
  counter('mem.rss.file', 'file rss, rss file, file backed'),
  counter('mem.swap', 'swap, zram, 交换'),
  counter('SwapFree', 'free swap, swap free'),
  counter('mem.virt', 'virtual memory, vss, 虚拟内存'),
  counter(
    'MemAvailable',
    'available memory, memory available, available ram, ram available, mem available, available mem, 可用内存',
  ),
  counter('MemFree', 'free memory, free ram, memory free, ram free, free mem, 空闲内存, 剩余内存'),
  counter(
    'Heap size (KB)',
    'heap, heap size, java heap, java heap size, 堆, java 堆, 堆大小, 堆内存, java 堆内存',
  ),
  counter('oom_score_adj', 'oom score, oom adj, oom score adj, adj'),
  counter('gpufreq', 'gpu freq, gpu frequency, gpu clock, gpu 频率, gpu 主频'),
  counter('GPU Memory', 'gpu memory, gpu mem, 显存, gpu 内存'),
  counter('cpufreq', 'freq, frequency, clock, clock speed, 频率, 主频'),
  counter(
    'batt.capacity_pct',
    'battery level, battery percentage, battery percent, battery %, 电池电量, 剩余电量',
  ),
  counter('batt.current_ua', 'battery current, current draw, how much current, 电流'),
  [{ entity: 'power', noun: 'name' }, 'rail, power rail, 电源轨, 供电轨, 轨'],
  [{ entity: 'power' }, 'power, power draw, mw, milliwatt, watt, 功耗, 功率, 毫瓦, 耗电, 费电, 多少电'],
  [{ entity: 'power', fn: 'sum' }, 'energy, mj, joule, 能耗, 能量'],
  [
    { entity: 'launch', window: { during: 'launch' } },
    'launch, startup, start up, app start, app launch, 启动',
  ],
  ...Object.entries({ cold: '冷', warm: '温', hot: '热' }).map(([type, chinese]): Entry => [
    { entity: 'launch', window: { during: 'launch' }, filter: { kind: type } },
    `${type} start, ${type} launch, ${type} startup, ${chinese}启动`,
  ]),
  [{ entity: 'launch', filter: { kind: 'cold' } }, 'cold'],
  [
    { entity: 'launch', noun: 'kind', flag: 'choice' },
    'cold or warm, warm or cold, cold or hot, warm or hot, hot or cold',
  ],
  fact(
    'model',
    `${KINDS_OF_DEVICE}, manufacturer, 品牌, 厂商, 什么牌子, pixel, phone model, device model, model, which phone, what phone, which device, what device, codename, 机型, 型号, 什么手机, 哪款手机, 什么设备, 哪台设备, 哪个手机`,
  ),
  fact(
    'Android version',
    'android version, what android version, which android version, version android, os version, android release, which android, what android, 安卓版本, 系统版本, android 版本, 安卓几, android 几',
  ),
  fact('API level', 'api level, api, sdk, sdk level, sdk version, api version'),
  fact('build type', 'build type, build variant, 构建类型, 版本类型'),
  fact('build type', 'userdebug', 'userdebug'),
  fact('build type', 'user build, user 版本, user 版', 'user'),
  fact('fingerprint', 'fingerprint, build id, build number, which build, what build, 指纹'),
  fact('hardware', 'emulator, emulated, 模拟器', 'emulator'),
  fact('hardware', 'real device, physical device, real phone, real hardware, 真机', 'physical'),
  fact('battery', 'charging, plugged in, 充电', 'charging'),
  fact('screen', 'screen on, 亮屏', 'on'),
  fact('app build', 'debuggable, debug build, 可调试, debug 包', 'debuggable'),
  fact('app build', 'release build, release 包', 'release'),
  fact('app version code', 'version code, versioncode, app version, 应用版本'),
  fact('kernel', 'kernel version, kernel release, which kernel, what kernel, linux version, 内核版本'),
  fact('architecture', 'architecture, arch, abi, 架构'),
  fact(
    'CPU count',
    'how many cores, how many cpus, how many cpu cores, number cores, number cpus, number cpu cores, core count, cpu count, 几个核, 几核, 多少核, 多少个核, 核数, 核心数, 几个 cpu, 多少个 cpu',
  ),
  fact(
    'RAM',
    'total ram, total memory, ram does device have, ram does phone have, ram does this device have, ram does this phone have, ram on this device, ram on device, 手机内存多大, 设备内存多大, 多大内存, 多大运存, device ram, ram size, physical memory, installed ram, 总内存, 内存总量, 运存',
  ),
  fact('refresh rate', 'refresh rate, refresh, display rate, hz, hertz, vsync rate, 刷新率, 赫兹'),
  fact('vsync period', 'vsync period, vsync interval, frame budget, vsync 周期, vsync 间隔'),
  fact(
    'trace length',
    'trace length, trace duration, length trace, duration trace, how long trace, how long this trace, how long recording, how long this recording, how long capture, how long this capture, capture length, recording length, trace 多长, trace 有多长, trace 时长, trace 总时长, 录了多久, 录了多长',
  ),
  thread('main', 'main, main thread, mainthread, ui thread, uithread, 主线程, ui 线程'),
  thread('RenderThread', 'renderthread, render thread, rt, 渲染线程'),
  thread('HeapTaskDaemon', 'gc thread, gc 线程'),
  thread('binder', 'binder thread, binder 线程'),
  [
    { entity: 'process', filter: { process: 'app' } },
    'process start, process created, process spawn, spawn, fork, 进程创建, 进程启动',
  ],
  [{ noun: 'thread' }, 'thread, 线程'],
  [{ noun: 'process' }, 'process, proc, package, daemon, 进程, 包名'],
  [{ noun: 'process', ask: 'which' }, 'which app, what app, 哪个应用, 哪个 app, 什么应用'],
  [{ noun: 'name' }, 'method, function, interface, 方法, 函数, 接口'],
  [{ noun: 'kind' }, 'type, kind, 类型, 哪种'],
  [
    { filter: { process: 'app' } },
    'app, application, our, we, my, us, this app, app process, 应用, 我们, 这个应用, 这个 app, 应用进程, app 进程',
  ],
  [{ filter: { process: 'system_server' } }, 'system server, systemserver, 系统服务'],
  [{ filter: { process: 'surfaceflinger' } }, 'sf, surface flinger'],
  [{ filter: { process: 'systemui' } }, 'sysui, system ui'],
  [
    { filter: { process: 'all' } },
    'overall, system wide, systemwide, all processes, any process, anywhere, whole system, whole device, whole trace, entire trace, in trace, in this trace, device, phone, system, 全系统, 整机, 所有进程, 系统, 整个 trace, 手机, 设备',
  ],
];
