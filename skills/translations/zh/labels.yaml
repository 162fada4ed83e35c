# The Chinese of the titles, labels and notices around an answer, written as sentences.yaml is.

# Tables
Signs of a vendor: 厂商的迹象
Vendor: 厂商
ANRs: ANR
Each ANR: 各次 ANR
ANRs by type: 按类型统计的 ANR
Main-thread stalls with no ANR: 未触发 ANR 的主线程停顿
The ANR: 该 ANR
Where the thread's time went: 线程的时间去向
The thread's longest slices: 线程上最长的切片
What the thread that it waited for did: 被等待的线程在做什么
Deadlock: 死锁
Who used the CPUs: CPU 的使用者
Binder calls: Binder 调用
Calls by server and method: 按服务端和方法统计的调用
Slowest calls: 最慢的调用
Most calls in a second: 每秒调用最多的情况
Servers: 服务端
Calls that had not returned when the trace ended: trace 结束时仍未返回的调用
The call: 该调用
Where the server's time went: 服务端的时间去向
Locks that the server waited for: 服务端等待的锁
Calls that the server made: 服务端发起的调用
Storage load: 存储负载
Threads that waited for IO: 等待 IO 的线程
Where in the kernel they waited: 在内核中的等待位置
Block devices: 块设备
Time blocked: 阻塞时间
The longest waits: 最长的等待
Waits by reason: 按原因统计的等待
Who was at the end of the chain: 等待链的末端
Taps: 点击
Taps, slowest first: 点击（从慢到快）
The dispatcher's view of all input events: 分发器记录的全部输入事件
The tap: 该点击
Where the time went: 时间去向
Timeline: 时间线
How each process's code was compiled: 各进程代码的编译方式
ART's work in the app: ART 在应用中的工作
In each launch: 各次启动
Methods that took longest to compile: 编译最久的方法
Classes that took longest to verify or load: 校验或加载最久的类
Composition: 组合
The app's composables: 应用的可组合函数
In launches: 启动期间
In frames that the app missed: 应用超时的帧
CPU load: CPU 负载
Busiest processes: 最忙的进程
Busiest threads: 最忙的线程
The app's main thread: 应用的主线程
What ran while the main thread waited for a CPU: 主线程等待 CPU 时在运行的线程
Each CPU: 各个 CPU
The device: 设备
Screen, charger and Doze over time: 屏幕、充电器和 Doze 的变化
Buffer memory: 缓冲区内存
ION heaps: ION 堆
Buffers by process: 各进程的缓冲区
Frames: 帧
Frames over budget, worst first: 超出预算的帧（从最差起）
What filled the frames over budget: 超出预算的帧的时间构成
Rate and pacing: 帧率与节奏
Long frames, worst first: 长帧（从最差起）
What filled the long frames: 长帧的时间构成
What fills an average frame: 平均每帧的时间构成
Surfaces: Surface 列表
Time per frame by call stack: 按调用栈统计的每帧耗时
Methods that the JIT compiled: JIT 编译的方法
The system's commonest slices: 系统中最常见的切片
Garbage collection: 垃圾回收
Collections by process: 各进程的回收
Longest collections: 最长的回收
Main threads that collected or waited for a collection: 执行或等待回收的主线程
Frames and the GPU: 帧与 GPU
Waits for the GPU to finish: 等待 GPU 完成
Frequency: 频率
Counters: 计数器
Who used the GPU: GPU 的使用者
Load: 负载
Render stages: 渲染阶段
GPU memory: GPU 内存
Interrupt load: 中断负载
Sources: 中断源
Time taken from the app: 从应用占去的时间
The frame: 该帧
The heap dump: 堆转储
Leaks: 泄漏
The app's classes by retained size: 应用的类（按保留大小）
All classes by retained size: 所有类（按保留大小）
The app's classes that grew since the first dump: 首次转储后增长的应用类
Time by call stack: 按调用栈统计的耗时
Low-memory kills: 低内存查杀
Kills, most important process first: 查杀（按进程重要性）
Kills by process: 各进程的查杀
Who held the memory: 内存的占用者
Waits for locks: 等锁
Locks by time waited: 锁（按等待时间）
Longest waits: 最长的等待
Deadlocks: 死锁
Memory by process: 各进程的内存
The most resident memory: 常驻内存最多的进程
The device's memory: 设备内存
The largest process over time: 最大进程的内存变化
The heap profile: 堆剖析
Allocating functions: 分配内存的函数
Allocations by library: 各库的内存分配
Unreleased memory at each dump: 各次转储时未释放的内存
Screen changes within the app: 应用内的页面切换
Screen changes, slowest first: 页面切换（从慢到快）
Traffic: 流量
Traffic by app and interface: 按应用和网络接口统计的流量
Use of the mobile radio: 蜂窝射频的使用
Power: 功耗
Subsystems: 子系统
Rails: 电源轨
The app's share of the CPU rails: 应用在 CPU 电源轨中的份额
The app and the range: 应用与范围
Signs: 迹象
Pipelines, likeliest first: 渲染管线（按可能性）
Processes that draw: 有绘制的进程
The first frames, stage by stage: 最初几帧的各个阶段
Scenes in all: 场景总计
Scenes, in order: 场景（按时间顺序）
Sessions: 滑动区间
Sessions, worst first: 滑动区间（从最差起）
With the finger down, and in the fling: 拖动阶段与惯性滑动阶段
Interactions that the system tracks (CUJs): 系统跟踪的交互（CUJ）
Frames and jank: 帧与卡顿
Macrobenchmark's frame metrics: Macrobenchmark 的帧指标
Late frames by blame and reason: 按责任方和原因统计的延迟帧
Janky frames, worst first: 卡顿帧（从最差起）
Runs of frames: 连续的帧
Frame times: 帧耗时
In all: 总计
By name: 按名称统计
Launches: 启动
The main thread up to initial display: 首帧显示前的主线程
Slowest slices: 最慢的切片
Binder calls on the main thread: 主线程上的 binder 调用
Locks, IO and other waits: 锁、IO 及其他等待
What the render thread did while the main thread waited for it:
  主线程等待期间渲染线程的工作
Garbage collection, JIT and class loading: 垃圾回收、JIT 与类加载
Whether the code was compiled ahead of time: 代码是否经过 AOT 编译
The launch: 该次启动
Phases: 阶段
The critical path by call stack: 按调用栈划分的关键路径
Launches, longest first: 启动（从长到短）
Causes found: 发现的原因
Present, but within the limit: 存在但未超限
Checks that could not be made: 无法进行的检查
Missed frames by display: 各显示屏错过的帧
Missed frames by fault: 按故障类型统计的错过的帧
Missed frames, longest first: 错过的帧（从长到短）
The main thread's passes: 主线程的合成过程
What filled the passes that took over half a refresh period:
  超过半个刷新周期的合成过程的时间构成
Layers: 图层
Sleep: 休眠
What woke the device, or aborted its suspend: 唤醒设备或中止休眠的来源
Wake locks: 唤醒锁
The wake lock held longest: 持有最久的唤醒锁
Heat and limits: 发热与限频
Temperatures: 温度
Frequency limits: 频率上限
Cooling devices that engaged: 已启用的散热设备
What ran while a CPU was capped: CPU 被限频时在运行的任务
Section totals: 区间合计
Samples: 采样
Functions: 函数
Functions by their own samples: 函数（按自身采样数）
Functions with what they call: 函数（含其调用）
Kinds of code: 代码类别
Threads: 线程
Cores: 核心
All cores: 所有核心
Threads that waited longest for a CPU: 等待 CPU 最久的线程
Time at each frequency: 各频率的时间
Time in each idle state: 各空闲状态的时间
Time in methods: 方法耗时
Methods: 方法
Methods by their own time: 方法（按自身耗时）
The app's methods with what they call: 应用的方法（含其调用）
Methods with what they call: 方法（含其调用）
The main thread's methods by their own time: 主线程的方法（按自身耗时）
The app's longest call on the main thread: 应用在主线程上最长的调用
Where the main thread waited: 主线程的等待位置
Stages by process: 各进程的阶段
The task: 该任务
Who ended its waits: 结束其等待的线程
The 3,000 longest segments of other threads: 其他线程最长的 3,000 个片段
What the threads at the end of the chain were doing: 等待链末端的线程在做什么
The 200 longest janky frames: 最长的 200 个卡顿帧
Frames by duration: 按耗时统计的帧
Input events by process: 各进程的输入事件
Tables that hold samples: 含有采样的表
Stacks: 调用栈
Slices by their total time: 切片（按总耗时）
The thread: 该线程
Frequencies: 频率
Each part, and its ten largest slices: 各部分及其最大的十个切片

# Metrics
Confidence in the vendor: 厂商判断的置信度
Processes with an ANR: 发生 ANR 的进程数
Timeout: 超时时间
Largest part of the hang: 卡死中最大的部分
Synchronous binder calls: 同步 binder 调用次数
Time in binder calls: binder 调用耗时
Binder call P95: binder 调用 P95
Main thread in binder calls: 主线程 binder 调用耗时
Longest main-thread binder call: 主线程最长的 binder 调用
One-way binder calls: 单向 binder 调用次数
Binder call: binder 调用
Wait for a server thread: 等待服务端线程
Time in the server: 服务端耗时
Threads waiting for IO: 线程等待 IO 的时间
Main threads of apps waiting for IO: 各应用主线程等待 IO 的时间
Block requests: 块设备请求数
Mean request latency: 请求平均延迟
Main thread blocked: 主线程阻塞时间
Longest wait: 最长的等待
Waits: 等待次数
Slow taps: 慢点击次数
Tap response P50: 点击响应 P50
Tap response P90: 点击响应 P90
Slowest tap response: 最慢的点击响应
Slowest tap handler: 最慢的点击处理
Response: 响应
Delivery: 送达
Handling: 处理
From the handler to the frame's end: 从处理到帧结束
Methods compiled by the JIT: 由 JIT 编译的方法
JIT compiling: JIT 编译耗时
Verifying classes: 校验类
Loading classes: 加载类
Composing: 组合耗时
Compositions: 组合次数
Composing in launches: 启动期间的组合耗时
Composing in janky frames: 卡顿帧中的组合耗时
CPU utilization: CPU 利用率
CPU time of all threads: 所有线程的 CPU 时间
Scheduling slices: 调度片段数
CPU time of the app: 应用的 CPU 时间
Main thread running: 主线程运行时间
Main thread waiting for a CPU: 主线程等待 CPU 的时间
CPU frequency while running: 运行时的 CPU 频率
Running on big cores: 在大核上运行的占比
Battery level: 电量
Memory: 内存
Least available memory: 最低可用内存
Highest temperature: 最高温度
Peak of the device: 设备峰值
Growth of the device: 设备增长量
Allocated: 已分配
Allocated less freed: 分配减去释放
Allocations: 分配次数
Frame rate while drawing: 绘制期间的帧率
Frames over budget on the raster thread: 光栅线程超出预算的帧数
Raster time P50: 光栅化耗时 P50
Raster time P90: 光栅化耗时 P90
Frames over budget on the UI thread: UI 线程超出预算的帧数
Build time P50: 构建耗时 P50
Build time P90: 构建耗时 P90
Buffers queued: 提交的缓冲区数
Frame rate: 帧率
Target frame rate: 目标帧率
Time between frames P50: 帧间隔 P50
Time between frames P90: 帧间隔 P90
Time between frames P99: 帧间隔 P99
Change from one frame time to the next: 相邻帧耗时的变化
Long frames: 长帧数
Share of long frames: 长帧占比
Garbage collections: 垃圾回收次数
Time collecting: 回收耗时
Longest collection: 最长的回收
Main thread collecting or waiting for it: 主线程执行或等待回收的时间
Allocated on the Java heap: Java 堆分配量
Frames late because of the GPU: 因 GPU 延迟的帧数
GPU time after the draw P95: 绘制后的 GPU 耗时 P95
GPU busy: GPU 利用率
GPU frequency: GPU 频率
Largest GPU memory of a process: 单个进程的最大 GPU 内存
Time in interrupts: 中断耗时
Share of all CPU time: 占全部 CPU 时间的比例
Hard interrupts: 硬中断次数
Longest hard interrupt: 最长的硬中断
Soft interrupts: 软中断次数
Frame time: 帧耗时
Time past the deadline: 超出截止时间的时长
Reachable Java heap: 可达的 Java 堆
Native memory owned by Java objects: Java 对象持有的 native 内存
Reachable objects: 可达对象数
Leaked objects: 泄漏对象数
Kills that the user would notice: 用户可感知的查杀次数
Waits for a lock: 等锁次数
Time waiting for locks: 等锁总时长
Longest wait for a lock: 最长的等锁
Main thread waiting for locks: 主线程等锁时间
Peak resident memory: 常驻内存峰值
Peak anonymous memory and swap: 匿名内存与交换区峰值
Growth of anonymous memory and swap: 匿名内存与交换区增长
Least memory available: 最低可用内存
Time stalled on memory: 因内存停顿的时间
Allocated and not freed: 已分配未释放
Screen changes: 页面切换次数
Slow screen changes: 慢页面切换次数
Screen change P50: 页面切换 P50
Slowest screen change: 最慢的页面切换
Received: 接收
Sent: 发送
Packets: 数据包数
Over mobile data: 移动数据流量
TCP retransmissions of the device: 设备的 TCP 重传次数
Energy on all rails: 所有电源轨的能耗
Average power on all rails: 所有电源轨的平均功率
Average power of the CPUs: CPU 平均功率
Battery current: 电池电流
Estimated CPU energy of the app: 应用的 CPU 能耗估算
Scenes: 场景数
Slow scenes: 慢场景数
Janky sessions: 卡顿的区间数
Time with a frame overdue in each second of motion: 每秒运动中帧逾期的时间
Most frames that the app missed in a row: 应用连续超时的最多帧数
Janky frames: 卡顿帧数
Jank rate: 卡顿率
Frame time P50: 帧耗时 P50
Frame time P95: 帧耗时 P95
Frame time P99: 帧耗时 P99
frameCount: ~
frameDurationCpuMs P50: ~
frameDurationCpuMs P90: ~
frameDurationCpuMs P95: ~
frameDurationCpuMs P99: ~
frameOverrunMs P50: ~
frameOverrunMs P90: ~
frameOverrunMs P95: ~
frameOverrunMs P99: ~
Time in these slices: 这些切片的耗时
Longest slice: 最长的切片
Slices: 切片数
Time to initial display: 首帧显示耗时
Time to full display: 完全显示耗时
Launch duration: 启动耗时
bindApplication: ~
activityStart: ~
Known causes in the longest launch: 最长的启动中的已知原因数
Frames composed: 合成的帧数
Frames missed: 错过的帧数
Share of frames missed: 错过的帧占比
Share composed by the GPU: GPU 合成占比
Composite time P95: 合成耗时 P95
Time suspended: 休眠时间
Suspends: 休眠次数
Wake-ups: 唤醒次数
Aborted suspends: 休眠中止次数
Top wake lock held: 最久的唤醒锁持有时间
Time with a CPU capped: CPU 被限频的时间
Lowest limit against top frequency: 最低上限与最高频率之比
Total time: 总耗时
Count: 数量
First: 首次
Shortest: 最短
Longest: 最长
Average: 平均值
Share of the hottest function: 最热函数的占比
Samples in the kernel: 内核中的采样
Samples with no symbol: 没有符号的采样
CPUs busy: CPU 利用率
Turns on a CPU each second: 每秒获得 CPU 的次数
Wait for a CPU P95: 等待 CPU P95
Longest wait for a CPU: 最长的 CPU 等待
Frequency while busy: 繁忙时的频率
Of that on the main thread: 其中在主线程上的
Share of the hottest method: 最热方法的占比
Time in the slowest buffer stage: 最慢的缓冲区阶段耗时
Slowest input event: 最慢的输入事件
Waits for locks in system_server: system_server 中的等锁

# Skills
Device vendor: 设备厂商
ANR analysis: ANR 分析
ANR detail: ANR 详情
Binder analysis: Binder 分析
Binder call detail: Binder 调用详情
Block IO analysis: 块 IO 分析
Blocking chain analysis: 阻塞链分析
Tap response: 点击响应
One tap in detail: 单次点击详情
Compilation analysis: 编译分析
Compose analysis: Compose 分析
CPU analysis: CPU 分析
Device state: 设备状态
DMA-BUF analysis: DMA-BUF 分析
Flutter frames: Flutter 帧
Frame pacing: 帧节奏
Frame profile: 帧剖析
Garbage collection analysis: 垃圾回收分析
GPU analysis: GPU 分析
Interrupt analysis: 中断分析
One frame in detail: 单帧详情
Java heap analysis: Java 堆分析
Launch profile: 启动剖析
Low-memory kill analysis: 低内存查杀分析
Lock contention analysis: 锁竞争分析
Memory analysis: 内存分析
Native heap analysis: Native 堆分析
Navigation analysis: 页面切换分析
Network analysis: 网络分析
Power consumption: 功耗
Rendering pipeline detection: 渲染管线识别
Scene reconstruction: 场景还原
Scroll sessions: 滑动区间
Scrolling analysis: 滑动分析
Slice analysis: 切片分析
Startup analysis: 启动分析
One launch in detail: 单次启动详情
Reasons for a slow launch: 启动慢的原因
SurfaceFlinger analysis: SurfaceFlinger 分析
Suspend and wake-up analysis: 休眠与唤醒分析
Thermal throttling: 温控降频
Trace section: Trace 区间
Call stack analysis: 调用栈分析
CPU profiling: CPU 剖析
Method trace analysis: 方法跟踪分析
Buffer flow: 缓冲区流转
Critical path: 关键路径
Frame statistics: 帧统计
Input latency: 输入延迟
Sampled stacks: 采样调用栈
Load on system_server: system_server 的负载
A thread's cores and clocks: 线程的核心与频率
A thread's time in four parts: 线程时间的四个部分
Signs in a trace: trace 中的迹象
'{0}: what it says': '{0}的结论'
'{0}: both traces': '{0}：两份 trace 对比'
Query: 查询

# Figures
While the timeout ran.: 超时计时期间。
The parts sum to the whole.: 各部分之和等于整体。
During the longest wait.: 最长的等待期间。
Shares are of the whole call.: 占比相对于整个调用。
Along the tap's critical path, from the release to the answer.:
  沿点击的关键路径，从抬起到响应。
The longest slices, from the release to the answer.: 从抬起到响应之间最长的切片。
The largest parts on each thread. Shares are of that thread's time in those frames.:
  各线程上最大的部分。占比相对于该线程在这些帧中的时间。
On the thread that queues and, while that is idle, on the one that feeds it.:
  统计提交缓冲区的线程；它空闲时，统计为它供给数据的线程。
Over all frames. Idle time is room to spare.: 统计所有帧。空闲时间即余量。
Along the frame's critical path, from when it was due to start.:
  沿该帧的关键路径，从预定的开始时间算起。
The longest slices, from when the frame was due to start until it ended.:
  从该帧预定开始到结束之间最长的切片。
In milliseconds, in order. A frame that starts late can miss its deadline while under the line.:
  单位为毫秒，按时间排列。开始得晚的帧即使低于横线，也可能错过截止时间。
Along the critical path, up to initial display.: 沿关键路径，到首帧显示为止。
The outermost slices, from the start of the launch to initial display.:
  从启动开始到首帧显示之间最外层的切片。
All such passes together.: 所有此类合成过程的合计。
'{0} smaller parts': '{#0} 个较小的部分'
working: 工作
waiting: 等待
the system, idle or other: 系统、空闲或其他
render thread: 渲染线程
on time: 按时
missed by the app: 应用超时
compositor or dropped: 合成器超时或被丢弃
only delayed, or unclassified: 仅延迟或未分类
deadline: 截止时间
At (s): 时刻（s）
Late by (ms): 超时（ms）
Took (ms): 耗时（ms）
Reason: 原因
Largest part: 最大的部分
In: 位置

# Measurements
'Measured: {0}': 测量{0}
'Measured: {0}, {1}': 测量{0}（{1}）
'Measured: {0}, {1} by {2}': 测量{0}（按{2}分组，{1}）
slice: 切片
self_time: 自身耗时
cpu: CPU
state: 线程状态
binder: binder 调用
lock: 等锁
gc: 垃圾回收
counter: 计数器
power: 功耗
log: 日志
heap: 堆
object: 对象
sample: CPU 采样
thread: 线程
process: 进程
scene: 场景
device: 设备
count: 计数
sum: 求和
avg: 平均值
percentile: 分位数
change: 变化量
max: 最大值
min: 最小值
first: 最早
last: 最晚
name: 名称
kind: 类型
peer: 对端
core: 核心类型
except: 排除
during: 期间
'on': 所在线程
within: 范围
over: 大于
under: 小于
from: 起点
to: 终点
'Asked for: {0}': 查询条件：{0}
Shallow size: 浅层大小
Retained size: 保留大小
Energy: 能耗
Total: 合计
Average over time: 时间加权平均值
Mean of the samples: 样本均值
Minimum: 最小值
Maximum: 最大值
Change from first to last: 首尾变化量
Share of the rows: 数量占比
Share of the time: 时间占比
Share of one CPU: 占单个 CPU 的比例
Share of all CPUs: 占全部 CPU 的比例
Thread id: 线程 id
Main thread: 主线程
Process id: 进程 id
Count before the filter: 过滤前的数量
Groups in all: 分组总数
From the trace's start: 距 trace 开始的时间
Its end, from the trace's start: 结束时距 trace 开始的时间
Value: 数值
Start: 开始时间
Duration: 时长
Called from: 调用方
Inside: 所在位置
Kernel function: 内核函数
Message: 消息
Waiting method: 等待的方法
Jank type: 卡顿类型
Kind: 类型
Level: 级别
State: 状态
Type: 类型
App: 应用
Class: 类
Collection: 回收
Counter: 计数器
Frame: 帧
Lock: 锁
Method: 方法
Rail: 电源轨
Scene: 场景
Slice: 切片
Tag: 标签
Owner: 持锁线程
Server: 服务端
Process: 进程
Fact: 项目
Text: 内容
CPU: CPU
Core type: 核心类型
Thread: 线程
The name asked for, then the nearest: 所问的名称及最接近的名称
The nearest names: 最接近的名称

# An answer's page, notes and events
'(reference)': （参考 trace）
reference trace: 参考 trace
Unconfirmed: 待确认
'{0} in the model''s own query': 模型自写查询中的 {0}
Written by {0}: 由 {0} 撰写
Written by the built-in analyst, with no model: 由内置分析器撰写，未使用模型
'{0} claim{1} checked, {2} unsupported': 已核对 {#0} 项陈述，{#2} 项未经证实
', {0} unconfirmed': ，{#0} 项待确认
no such cell: 单元格不存在
'{0} row': '{#0} 行'
'{0} rows': '{#0} 行'
'{0} of {1} row{2}': '{#1} 行中的 {#0} 行'
The evidence does not bear out the marked statements.: 证据不支持带标记的陈述。
Read the unconfirmed figures against their cells.: 请对照单元格核对待确认的数值。
Cited cells: 引用的单元格
Each is marked in its row.: 每个单元格都在所在行中标出。
Evidence: 证据
The first {0} rows.: 仅显示前 {#0} 行。
Evidence {0}, by engine {1} from the trace with SHA-256 {2}.:
  证据 {0}，由引擎 {1} 从 SHA-256 为 {2} 的 trace 得出。
A trace that has been deleted: 已删除的 trace
Looking at the trace.: 正在查看 trace。
Every number has been checked.: 所有数值均已核对。
Calling {0}: 正在调用 {0}
Some numbers did not match their evidence. The model is correcting them.:
  部分数值与证据不符。模型正在更正。
Loading: 正在加载
Asking {0}: 正在询问 {0}
the built-in analyst: 内置分析器
'Claims checked: {0}. Unsupported: {1}.': 已核对的陈述：{0}。未经证实：{1}。

# Why an analysis stopped
The server stopped during this run. It was not repeated, so that the model is not paid twice. Ask again.:
  服务器在本次运行期间停止了。为避免重复支付模型费用，没有自动重试。请重新提问。
The model used all of its turns. Ask a narrower question, or use the full mode.:
  模型用完了全部轮次。请缩小问题范围，或使用完整模式。
The model kept repeating its tool calls.: 模型反复发起相同的工具调用。
The model kept sending tool calls that failed.: 模型反复发起失败的工具调用。
The run used its budget of tokens. Ask a narrower question, or raise SMARTPERFETTO_AGENT_MAX_TOKENS.:
  本次运行用完了 token 预算。请缩小问题范围，或调大 SMARTPERFETTO_AGENT_MAX_TOKENS。
The model did not answer in time.: 模型未及时回答。
The model stopped before it had answered.: 模型在给出回答之前就停止了。

# Types of scene
cold_start: 冷启动
warm_start: 温启动
hot_start: 热启动
app_foreground: 应用进入前台
window_transition: 窗口转场
jank_region: 连续卡顿
tap: 点击
scroll: 滑动
scroll_start: 开始滑动
inertial_scroll: 惯性滑动
notification: 通知
anr: ANR
navigation: 页面跳转
idle: 空闲
screen_off: 灭屏
screen_on: 亮屏
app_entry: 进入应用
app_switch: 切换应用
back_key: 返回键
home_key: 主屏幕键
recents_key: 最近任务键
home_screen: 回到桌面
ime_show: 弹出输入法
ime_hide: 收起输入法
long_press: 长按
pip: 画中画
split_screen: 分屏
screen_sleep: 息屏
screen_unlock: 解锁
