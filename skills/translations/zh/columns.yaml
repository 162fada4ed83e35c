# The Chinese of the words, and runs of words, that the names of the built-in Skills' columns are made of.
abort: 中止
aborts: 中止次数
active: 活跃
activity: Activity
actual: 实际
added: 新增
advice: 建议
after: 之后的
alike: 同类
all: 全部
alloc: 分配触发
allocated: 分配量
allocated mb per second: 每秒分配量
allocations: 分配次数
android: Android
anr: ANR
app: 应用
arch: 架构
assumed: 假定
at: 时刻
at least: 下限
at top: 处于最高频率
available: 可用内存
average: 平均
avg: 平均
awake: 唤醒
basis: 依据
batteries: 电池数
battery: 电池
battery saver on: 开启省电模式
before: 之前的
big core: 大核
bind application: bindApplication
blame: 责任方
blocked: 阻塞
blocked on: 阻塞对象
blocking: 阻塞
budget: 预算
budgets: 预算
buffer stuffing: 缓冲区积压
buffers: 缓冲区数
build: 构建
bursts: 突发次数
busy: 繁忙
called from: 调用方
calls: 调用次数
capped: 限频
category: 类别
cause: 原因
cellular: 移动数据
chain: 等待链
channel: 通道
charging: 充电
chosen: 选中
chosen because: 选择原因
class: 类
clocked: 已知频率
code: 代码
collections: 回收次数
compilation: 编译
compiled: 已编译
compiler filter: 编译过滤器
component: 组件
composable: 可组合函数
composed: 合成
composite: 合成
composition: 组合
compositions: 组合次数
compositor: 合成器
confidence: 置信度
conflict: 冲突
content: 内容
core: 核心
costliest: 开销最大
count: 数量
counted by: 统计来源
cpu: CPU
cpus: CPU 数
create: 创建
cuj: CUJ
cujs: CUJ
current: 当前值
debuggable: debuggable
deepest queue: 最大队列深度
delivery: 送达
delta: 差值
depth: 深度
detail: 详情
device: 设备
device sent packets: 设备发送的数据包数
differs: 不一致
dispatch: 分发
dispatcher: 分发器
display: 显示屏
doing: 在做什么
doze: Doze
drain ma: 放电电流
draw: 绘制
drawing: 绘制
drawn: 绘制完成
dropped: 丢弃
due: 预定
dump: 转储
dumps: 转储次数
dumps grown: 出现增长的转储次数
dur: 时长
earlier waiters: 更早的等待者
elapsed: 历时
emulator: 模拟器
end: 结束
energy mj: 能耗
entries: 进入次数
error: 错误
estimated: 估算
event: 事件
events: 事件数
example: 示例
explained: 已解释
explicit: 显式请求
fault: 故障
feature: 特性
file: 文件
finding: 发现
fingerprint: 指纹
first: 首个
first c: 起始温度
first frame: 首帧
flutter: Flutter
footprint: 内存占用
fps: 帧率
frame: 帧
frames: 帧数
framework: 框架
freq: 频率
from: 起点
from buffers: 来自缓冲区
from screen: 来源页面
from tap: 由点击触发
fullest: 电量最高的
function: 函数
gaps: 间隔数
gc: 垃圾回收
gpu: GPU
gpu bound: 受 GPU 限制的
gpu tail: 绘制后的 GPU 耗时
growing steadily: 持续增长
growth: 增长量
handling: 处理
hard: 硬中断
has: 是否有
heap: 堆
heap after: 回收后的堆
held: 持有
held at: 持锁位置
held by: 持有者
highest: 最高
hitch: 帧逾期
hitch ms per: 每秒帧逾期时间
hot c: 高温阈值
hot zone: 高温温区
hottest zone: 最热的温区
id: id
idle: 空闲
ids: id
importance: 重要性
in slice: 所在切片
inferred: 推断
inside: 所在位置
instances: 实例数
interface: 接口
interpreter: 解释器
io: IO
is: 是否
jank: 卡顿
jank rate: 卡顿率
janky: 卡顿
jit: JIT
jitter: 抖动
kernel: 内核
killer: 查杀方
kills: 查杀次数
kind: 类型
label: 名称
largest: 最大
last: 末个
last c: 结束温度
late: 延迟
latency: 延迟
launch: 启动
launches: 启动次数
layer: 图层
leaked: 泄漏
library: 库
limit: 上限
line: 行号
lmkd: lmkd
load: 加载
loaded classes: 加载的类数
lock: 锁
long: 长
longest: 最长
longest in: 最长等待的位置
longest on: 运行最久的 CPU
lost: 损失
lowest: 最低
macrobenchmark: Macrobenchmark
main: 主线程
main cause: 主要原因
main thread: 主线程
mapping: 所在文件
matches: 匹配数
matters: 是否重要
max: 最大值
mean: 平均
meaning: 含义
method: 方法
methods: 方法数
metric: 指标
min: 最小值
min available: 最低可用内存
min swap free: 最低空闲交换区
mispredicted: 预测有误的
missed: 错过
missing: 缺失
most in 10: 最密集时段的次数
mw: 功率
name: 名称
native: native
navigation: 页面切换
navigations: 页面切换次数
needs: 所需数据
next: 下一个
not measured: 未测量的原因
noticed: 可感知
objects: 对象数
observed: 观察到的
offset: 偏移
'on': 开启
on screen: 上屏
one cpu: 占单个 CPU 的比例
oneway: 单向
only: 独有
oom score adj: oom_score_adj
other: 其他
overlaps: 重叠的
overrun: 超时量
own: 自身
owner: 持有者
owner activity: 持有者的活动
p50: P50
p90: P90
p95: P95
p99: P99
paced: 连续出帧
package: 包名
packets: 数据包数
part: 部分
path: 路径
pause: 暂停
peak: 峰值
peak c: 最高温度
peak heap: 堆峰值
peak of ram: 峰值占内存的比例
peak rss: 常驻内存峰值
peak swap: 交换区峰值
per minute: 每分钟次数
per second: 每秒次数
perceived: 可感知
period: 周期
phase: 阶段
pid: pid
pipeline: 管线
place: 位置
platform: 系统
preemptions: 被抢占次数
process: 进程
processes: 进程数
quarters growing: 出现增长的阶段数
radio: 射频
rail: 电源轨
rails: 电源轨数
ram: 内存
rank: 排名
raster: 光栅化
rating: 评级
reachable: 可达
reason: 原因
reason code: 原因代码
reasons: 原因数
received: 接收量
reclaimed: 回收量
recorded: 已记录
redirected: 经中转
reference: 参考值
render: 渲染
requests: 请求数
response: 响应
rest: 停顿
rests: 停顿次数
resume: 恢复
retained: 保留量
retransmits: 重传次数
return: 返回
round trip: 往返
row: 行
rss: 常驻内存
rule: 规则
runnable: 等待 CPU
running: 运行
samples: 采样数
samples in trace: trace 中的采样数
samples without stack: 没有调用栈的采样数
scene: 场景
scenes: 场景数
sched: 调度
screen: 屏幕
screen off: 灭屏
sdk: SDK
segment: 片段
segments: 片段数
self: 自身耗时
sender: 发送方
sent: 发送量
server: 服务端
session: 区间
sessions: 区间数
setup: 初始化
severity: 严重程度
shallow: 浅层大小
share: 占比
sign: 迹象
sign of heat: 发热迹象
signs: 迹象
sleeping: 休眠
slice: 切片
slices: 切片数
slow: 慢
slowest: 最慢
soft: 软中断
source: 来源
span: 区间
stack: 调用栈
stage: 阶段
stall: 停顿
start: 开始
started late: 开始延迟
startup: 启动
state: 状态
states: 状态
static: 静态
stay: 停留
stops: 暂停次数
streak: 连续卡顿
subject: 主题
subsystem: 子系统
sum: 合计
surface: surface
suspended: 休眠
suspends: 休眠次数
swap: 交换区
switches per: 每秒切换次数
symbol: 符号
tap: 点击
taps: 点击次数
taps without frame: 未产生帧的点击次数
target: 目标
text: 文本
thread: 线程
threads: 线程数
threshold: 阈值
tid: tid
time: 时间
timeout: 超时
times: 次数
times scheduled: 被调度次数
to: 终点
to screen: 目标页面
too deep: 过深
top: 最高
top slice: 最长的切片
total: 总计
total frames: 总帧数
tracing: 跟踪
transition: 转场
ts: 时间戳
ttfd: 完全显示耗时
ttid: 首帧显示耗时
turns: 调度次数
txn: 事务
type: 类型
typical: 典型值
ui: UI 线程
uid: uid
unchecked: 未检查
unclassified: 未分类
unexplained: 原因不明的
unfinished: 未结束
uninterruptible: 不可中断休眠
unit: 单位
unnamed: 无符号
unreleased: 未释放
unseen: 未记录的
unsymbolized: 无符号
upid: upid
utid: utid
utilization: 利用率
value: 数值
vendor: 厂商
verified classes: 校验的类数
verify: 校验
version: 版本
version code: 版本号
vsync: vsync
vsyncs missed: 错过的 vsync 数
wait: 等待
waited: 等待
waited for: 等待对象
waits: 等待次数
waits over a 60hz frame: 超过 60 Hz 帧时长的等待次数
wakers: 唤醒方
wakeups: 唤醒次数
wanted by: 等待者
what: 项目
who: 线程
window: 窗口
with: 带有
work: 工作
worst: 最差
zone: 温区
