# The Chinese of each phrase that the built-in Skills' YAML and SQL can put in a sentence, under the first file that has it.
# {0} stands for a value, and {#0} for one that is a number. Each English sentence has one Chinese sentence.
# The Chinese may leave a value out only if it is an English noun or ending. A number keeps its unit, or its lack
# of one, since the claim check reads it against the English. ~ marks a text that is a name or is never said.

# atomic/device_vendor.skill.yaml
The vendor is {0}, going by the {1} "{2}".: 根据{1} "{2}"，厂商为 {0}。
build fingerprint: 构建指纹
system name: 系统名称
Nothing in the trace names a known vendor. Record with Perfetto on the device, with the linux.process_stats data source, to get the build fingerprint and the names of processes.:
  trace 中没有任何已知厂商的信息。请在设备上用 Perfetto 录制并启用 linux.process_stats 数据源，以获得构建指纹和进程名。

# composite/anr_analysis.skill.yaml
'ANR {0}: {1} did not respond ({2}).': ANR {#0}：{1} 无响应（{2}）。
type not recorded: 未记录类型
The trace does not show what its {0} thread was doing:
  trace 未显示其 {0} 线程当时在做什么
'{0} took {1} ms ({2}%) of its {3} thread': '{0} 占用其 {3} 线程 {#1} ms（{#2}%）'
', in "{0}"': ，位于 "{0}"
', waiting for {0}': ，在等待 {0}
Record sched/sched_switch, sched/sched_waking and the atrace categories binder_driver and dalvik, with the app in atrace_apps.:
  请录制 sched/sched_switch、sched/sched_waking 以及 atrace 类别 binder_driver 和 dalvik，并把应用加入 atrace_apps。
Run anr_detail with anr_id {0}.: 以 anr_id {#0} 运行 anr_detail。
These ANRs come from logcat, which reports one after its stacks are dumped. The time examined may lie seconds after the hang.:
  这些 ANR 来自 logcat，而 logcat 要等堆栈转储完成后才报告。所分析的时段可能比卡死晚数秒。
Record the atrace category am on Android 14 or later.:
  请在 Android 14 及以上版本录制 atrace 类别 am。
The main thread of {0} was held for {1} ms by "{2}"{3}. Input that waits 5 s brings an ANR.:
  '{0} 的主线程被 "{2}" 占用了 {#1} ms{3}。输入事件等待 5 s 就会触发 ANR。'
', and still was when the trace ended': ，且到 trace 结束时仍未释放
Move this work to a background thread, or split it into short messages.:
  把这项工作移到后台线程，或拆成多条短消息。
'{0} {1} in {2} {3}. {4} in {5} ({6})':
  '{#2} 个进程发生了 {#0} 次 ANR。{4}发生在 {5}（{6}）'
It was: 该 ANR
One was: 其中之一
'; largest part: {0}, {1} ms ({2}%).': ；最大的部分：{0}，{#1} ms（{#2}%）。
No ANR{0} in the {1} s examined.: 所分析的 {#1} s 内没有 ANR{0}。
of {0}: （{0}）
The longest main-thread stall with no ANR took {0} ms.:
  未触发 ANR 的主线程停顿最长为 {#0} ms。
at least: 至少

# composite/anr_detail.skill.yaml
'Deadlock: {0} waits for the lock that {1} holds in {2}, and {3} for the one held in {4}.':
  死锁：{0} 在等待 {1} 于 {2} 中持有的锁，而 {3} 在等待 {4} 中持有的锁。
Take the two locks in the same order everywhere, or release the first before taking the second.:
  各处都按相同顺序获取这两把锁，或先释放前一把再获取后一把。
'{0} took {1} ms ({2}%) of the {3} thread before the ANR{4}.':
  ANR 之前，{0} 占用 {3} 线程 {#1} ms（{#2}%）{4}。
The busiest process was {0}, with {1} ms of CPU time.:
  最忙的进程是 {0}，CPU 时间为 {#1} ms。
'Meanwhile {0} spent {1} ms on: {2}.': 同一时间，{0} 有 {#1} ms 花在：{2}。
Shorten that work, or keep the main thread from waiting for it.:
  缩短这项工作，或不要让主线程等待它。
'ANR {0} in {1} ({2}):': '{1} 的 ANR {#0}（{2}）：'
the trace does not show what its {0} thread was doing. Record sched/sched_switch and sched/sched_waking, with the app in atrace_apps.:
  trace 未显示其 {0} 线程当时在做什么。请录制 sched/sched_switch 和 sched/sched_waking，并把应用加入 atrace_apps。
'{0} took {1} of the {2} ms before it{3}.':
  '{0} 占了此前时间中的 {#1} / {#2} ms{3}。'
No ANR matches the request. The trace has {0}, which anr_analysis lists.:
  没有符合条件的 ANR。trace 中有 {#0} 次，可用 anr_analysis 列出。
No ANR happened in this trace.: 这份 trace 中没有发生 ANR。

# composite/binder_analysis.skill.yaml
The main thread of {0} waited up to {1} ms for {2}. {3} of {4} such calls took {5} ms or more.:
  '{0} 的主线程等待 {2} 最长达 {#1} ms。{#4} 次此类调用中有 {#3} 次耗时不低于 {#5} ms。'
'{0} in': ~
', called from "{0}"': ，调用方为 "{0}"
Make the call on another thread, or cache its result.:
  改在其他线程发起该调用，或缓存其结果。
Run binder_detail with txn_id {0} to see what the server did.:
  以 txn_id {#0} 运行 binder_detail，查看服务端做了什么。
The main thread of {0} called {1} {2} times within a second, for {3} ms.:
  '{0} 的主线程每秒对 {1} 的调用多达 {#2} 次，共 {#3} ms。'
Cache the result or ask once for all items, and keep system calls out of loops, onBindViewHolder() and composables.:
  缓存结果，或把所有条目合并成单次请求；不要在循环、onBindViewHolder() 和可组合函数中调用系统服务。
'{0} sent {1} one-way calls to {2} within a second. They queue in a buffer of 512 KB, and fail once it is full.':
  '{0} 每秒向 {2} 发送的单向调用多达 {#1} 次。它们在 512 KB 的缓冲区中排队，缓冲区满后调用会失败。'
Batch or throttle the updates, or pass bulk data in shared memory.:
  合并更新或限制其频率，大块数据改用共享内存传递。
'{0} of {1} calls to {2} waited 10 ms or more for one of its threads, the longest {3} ms.':
  对 {2} 的 {#1} 次调用中，有 {#0} 次等待其线程 10 ms 以上，最长 {#3} ms。
Its binder threads were all busy or got no CPU. Hand long work from them to an executor, and look for a lock that they share.:
  它的 binder 线程全部繁忙或得不到 CPU。把其中的耗时工作交给 executor，并排查这些线程共用的锁。
The main thread of {0} had waited at least {1} ms for {2} when the trace ended.:
  trace 结束时，{0} 的主线程已等待 {2} 至少 {#1} ms。
a binder call: 某次 binder 调用
Make the call on another thread, and check whether the server is deadlocked.:
  改在其他线程发起该调用，并检查服务端是否死锁。
'{0}: {1} synchronous binder {2} took {3} ms':
  '{0}：{#1} 次同步 binder 调用共耗时 {#3} ms'
'. The trace does not say which threads are main threads.':
  。trace 未标明哪些线程是主线程。
', of which {0} on a main thread took {1} ms.':
  ，其中主线程上的 {#0} 次耗时 {#1} ms。
The longest there was {0} ms, to {1}.: 其中最长的耗时 {#0} ms，调用的是 {1}。

# composite/binder_detail.skill.yaml
The call held the main thread of {0} for {1} ms{2}.:
  该调用使 {0} 的主线程阻塞了 {#1} ms{2}。
The call waited {0} ms for a thread of {1}.: 该调用等待 {1} 的线程 {#0} ms。
Its binder threads were all busy or got no CPU. Hand long work from them to an executor.:
  它的 binder 线程全部繁忙或得不到 CPU。把其中的耗时工作交给 executor。
The caller resumed {0} ms after the reply was sent.:
  回复发出 {#0} ms 后调用方才恢复运行。
It was waiting for a CPU. Check the caller's priority and the load on the device.:
  它当时在等待 CPU。检查调用方的优先级和设备负载。
'{0} in {1} took {2} ms ({3}%) of the call{4}.':
  '{1} 中的 {0} 占该调用的 {#2} ms（{#3}%）{4}。'
', most of all in "{0}"': ，主要位于 "{0}"
The lock ({0}) was held by {1}.: 该锁（{0}）的持有者是 {1}。
an unknown thread: 未知线程
Run lock_contention_analysis on {0}.:
  对 {0} 运行 lock_contention_analysis。
It waited for {0}. Run binder_detail with txn_id {1}.:
  它在等待 {0}。以 txn_id {#1} 运行 binder_detail。
Answer from memory in the server, and write to disk after replying.:
  服务端直接用内存中的数据回复，回复之后再写磁盘。
A server thread runs at its caller's priority. Check that, and the load on the device.:
  服务端线程以调用方的优先级运行。检查该优先级和设备负载。
Ask for less data in one call, or make the interface asynchronous.:
  减少单次调用请求的数据量，或把接口改为异步。
Server code: 服务端代码
binder reply: ~
The call from {0} to {1} took {2} ms: 从 {0} 到 {1} 的调用耗时 {#2} ms
'. No server is seen to take it: it failed, or events were lost.':
  。未见服务端接收：调用失败了，或事件有丢失。
': {0} ms until a server thread took it and {1} ms in the server.':
  ：{#0} ms 后才被服务端线程接收，服务端处理了 {#1} ms。
'Largest part there: {0}, {1} ms.': 服务端最大的部分：{0}，{#1} ms。
No finished synchronous binder call matches the request. binder_analysis lists the calls.:
  没有符合条件且已完成的同步 binder 调用。可用 binder_analysis 列出各次调用。

# composite/block_io_analysis.skill.yaml
The main thread of {0} waited {1} ms for storage, and {2} ms at the longest{3}.:
  '{0} 的主线程等待存储共 {#1} ms，单次最长 {#2} ms{3}。'
', in {0}': ，位于 {0}
Move file, database and SharedPreferences access to a worker; StrictMode's detectDiskReads and detectDiskWrites find it.:
  把文件、数据库和 SharedPreferences 的访问移到工作线程；StrictMode 的 detectDiskReads 和 detectDiskWrites 可以找出这些访问。
Many short waits during a launch are page faults on code, which a startup profile reduces.:
  启动期间大量短暂的等待来自代码缺页，启动配置文件（startup profile）可以减少它们。
Device {0} took {1} ms for a request on average, with up to {2} outstanding.:
  设备 {0} 处理每个请求平均耗时 {#1} ms，未完成的请求最多达 {#2} 个。
'Batch writes into transactions and sync less often. If the queue is short, the storage itself is slow: check whether it is nearly full.':
  把写入合并到事务中，并减少同步次数。如果队列很短，说明存储本身慢：检查空间是否将满。
Device {0} was busy {1}% of the time, so any read had to queue.:
  设备 {0} 有 {#1}% 的时间处于繁忙状态，任何读取都得排队。
Find the bulk reader or writer among the waiting threads, and defer it until the device is idle.:
  在等待的线程中找出大量读写的那个，把它推迟到设备空闲时执行。
The trace does not show IO. Record the ftrace events sched/sched_switch, sched/sched_waking and sched/sched_blocked_reason for waits, and block/block_rq_issue and block/block_rq_complete for requests.:
  trace 中没有 IO 数据。分析等待请录制 ftrace 事件 sched/sched_switch、sched/sched_waking 和 sched/sched_blocked_reason，分析请求请录制 block/block_rq_issue 和 block/block_rq_complete。
Record the ftrace events sched/sched_switch, sched/sched_waking and sched/sched_blocked_reason.:
  请录制 ftrace 事件 sched/sched_switch、sched/sched_waking 和 sched/sched_blocked_reason。
Threads{0} waited {1} for IO, {2} ms in all, of which {3} ms on {4}.:
  线程{0}等待 IO {1}，共 {#2} ms，其中 {#3} ms 在{4}上。
'{0} times': '{#0} 次'
the main threads of apps: 各应用的主线程
its main thread: 其主线程
Storage served {0} {1} in {2} ms on average.:
  存储处理了 {#0} 个请求，平均耗时 {#2} ms。

# composite/blocking_chain_analysis.skill.yaml
The {0} thread of {1} was blocked for {2} ms.:
  '{1} 的 {0} 线程被阻塞了 {#2} ms。'
'Largest part: {0} ({1} ms).': 最大的部分：{0}（{#1} ms）。
'Most waited for: {0} ({1} ms: {2}).': 等待最久的对象：{0}（{#1} ms：{2}）。
The trace does not say who woke whom, so no chain can be followed{0}.:
  trace 未记录线程间的唤醒关系，因此无法追踪等待链{0}。
', and only binder calls, locks and other traced waits count as blocked':
  ，且只有 binder 调用、锁和其他有埋点的等待被计为阻塞
One wait lasted {0} ms ({1}). Input that waits 5 seconds is an ANR.:
  有一次等待持续了 {#0} ms（{1}）。输入事件等待 5 秒就是 ANR。
'{0}: {1} ms, and {2} ms at once': '{0}：共 {#1} ms，单次最长 {#2} ms'
in "{0}": （位于 "{0}"）
Make the call on another thread, or cache its answer.:
  改在其他线程发起该调用，或缓存其结果。
Do no slow work while holding a lock that the main thread needs.:
  持有主线程需要的锁时，不要做耗时工作。
Move file and database access off the main thread; StrictMode finds it.:
  把文件和数据库访问移出主线程；StrictMode 可以找出这些访问。
Replace the sleep, join, latch or runBlocking with a callback.:
  用回调取代 sleep、join、latch 或 runBlocking。
Allocate less, and never call System.gc().: 减少内存分配，且不要调用 System.gc()。
The previous frame was still being drawn. scrolling_analysis says why.:
  上一帧当时仍在绘制。原因可用 scrolling_analysis 查看。
For {0} ms, {1} was ready to do the awaited work but had no CPU.:
  有 {#0} ms，{1} 已就绪、可以执行被等待的工作，却得不到 CPU。
Raise the priority of threads that the main thread waits for.:
  提高主线程所等待的线程的优先级。
For {0} ms the wait was for {1}, which was itself waiting for the disk{2}.:
  有 {#0} ms 是在等待 {1}，而它自己在等待磁盘{2}。
Read that data earlier, and outside any lock.: 提前读取这些数据，且不要在持锁时读取。
The trace has no such thread. Check the package or the thread id.:
  trace 中没有该线程。请检查包名或线程 id。
The window lies outside the trace, or ends before it begins.:
  时间窗口不在 trace 范围内，或结束时间早于开始时间。
The thread has no slices, so its waits cannot be told from idling. Record the atrace categories am, view, dalvik and binder_driver with the app in atrace_apps, and the ftrace events sched/sched_switch and sched/sched_waking.:
  该线程没有切片，无法区分等待和空闲。请录制 atrace 类别 am、view、dalvik 和 binder_driver（把应用加入 atrace_apps），以及 ftrace 事件 sched/sched_switch 和 sched/sched_waking。
The trace has no states of the thread, and none of its slices is a known wait. Record the ftrace events sched/sched_switch, sched/sched_waking and sched/sched_blocked_reason.:
  trace 中没有该线程的状态，它的切片也都不是已知的等待。请录制 ftrace 事件 sched/sched_switch、sched/sched_waking 和 sched/sched_blocked_reason。
the thread {0}: 线程 {0}

# composite/click_response_analysis.skill.yaml
The trace does not say which events are presses and releases, so a short burst of events is taken for a tap.:
  trace 未标明哪些事件是按下和抬起，因此把短时间内连续的事件视为点击。
Record the atrace category input, on a recent Android version.:
  请在较新的 Android 版本上录制 atrace 类别 input。
The events have no times of their own, so responses count from delivery and leave out any wait for a busy main thread.:
  这些事件没有自己的时间戳，因此响应时间从送达时算起，不含等待繁忙主线程的时间。
Record the atrace category view with Perfetto, on Android 11 or later.:
  请在 Android 11 及以上版本用 Perfetto 录制 atrace 类别 view。
'{0} of the taps have no response time: no frame follows, or nothing shows that the app was busy until the next one.':
  有 {#0} 次点击没有响应时间：其后没有帧，或没有迹象表明应用直到下一帧都在忙。
If they should have changed the screen, record sched/sched_switch and the atrace categories view and gfx.:
  如果这些点击本应改变界面，请录制 sched/sched_switch 以及 atrace 类别 view 和 gfx。
Tap {0} took {1} ms{2}.: 点击 {#0} 耗时 {#1} ms{2}。
'. Largest part: {0}': 。最大的部分：{0}
It waited {0} ms to be delivered, so the cause is earlier work and not the listener.:
  它等了 {#0} ms 才被送达，所以原因在于之前的工作，而不在监听器。
Run click_response_detail with tap_id {0}.:
  以 tap_id {#0} 运行 click_response_detail。
'{0}: {1} of {2} taps took over {3} ms.':
  '{0}：{#2} 次点击中有 {#1} 次超过 {#3} ms。'
None led to a frame; the slowest handler took {0} ms.:
  均未产生帧；最慢的处理耗时 {#0} ms。
Median response {0} ms, slowest {1} ms.: 响应时间中位数 {#0} ms，最慢 {#1} ms。
'Largest part of the slowest: {0}.': 最慢的那次中最大的部分：{0}。

# composite/click_response_detail.skill.yaml
Tap {0} waited {1} ms before the app began to handle it.:
  点击 {#0} 等了 {#1} ms，应用才开始处理。
Look at what the main thread was doing when the tap came, and not at the listener.:
  应查看点击到来时主线程在做什么，而不是监听器。
In tap {0}, {1}.: 点击 {#0} 中，{1}。
'{0}: tap {1}': '{0}：点击 {#1}'
was handled in {0} ms, and no frame answers it.:
  处理耗时 {#0} ms，没有帧对它作出响应。
was drawn after {0} ms, which is {1}.: 在 {#0} ms 后完成绘制，{1}。
in time: 响应及时
'Largest part: {0}.': 最大的部分：{0}。

# composite/compilation_analysis.skill.yaml
a baseline or cloud profile seems to apply, since {0}.:
  基准配置文件或云端配置文件似乎已生效，依据是：{0}。
all of its code seems to be compiled, and needs no profile, since {0}.:
  其全部代码似乎都已编译，无需配置文件，依据是：{0}。
no baseline profile applies, since {0}.:
  没有生效的基准配置文件（Baseline Profile），依据是：{0}。
the trace does not show whether a baseline profile applies.:
  trace 无法说明基准配置文件是否生效。
The JIT compiled nothing.: JIT 没有编译任何方法。
The JIT compiled {0} method{1} in {2} ms.: JIT 编译了 {#0} 个方法，耗时 {#2} ms。
Verifying {0} class{1} took {2} ms.: 校验 {#0} 个类耗时 {#2} ms。
es: ~
No package was given. {0} was chosen because {1}.: 未指定包名。选择 {0} 是因为{1}。
'Whether a baseline profile applies was not checked: {0}.':
  未检查基准配置文件是否生效：{0}。
the trace does not show ART opening the code: trace 未记录 ART 打开代码的过程
Record a cold start on Android 12 or later, with the atrace category dalvik.:
  请在 Android 12 及以上版本录制冷启动，并启用 atrace 类别 dalvik。
Or read the app's status in the output of "adb shell dumpsys package dexopt". It is speed-profile if a profile applies.:
  也可以在 "adb shell dumpsys package dexopt" 的输出中查看应用状态。配置文件生效时，状态为 speed-profile。
'{0} is debuggable, so ART ignores its compiled code and any baseline profile.':
  '{0} 是 debuggable 应用，ART 会忽略它已编译的代码和任何基准配置文件。'
Measure a release build that is marked profileable.:
  请改测标记为 profileable 的 release 构建。
The code of {0} was not compiled ahead of time, so it is interpreted until the JIT gets to it.:
  '{0} 的代码未经 AOT 编译，在 JIT 编译之前只能解释执行。'
Ship a baseline profile that covers startup and scrolling, with androidx.profileinstaller.:
  借助 androidx.profileinstaller，随应用发布覆盖启动和滑动的基准配置文件（Baseline Profile）。
If the app has one, it has not been compiled yet, as is usual after an install by adb. In Macrobenchmark, use CompilationMode.Partial. By hand, start the app once, and then run "adb shell cmd package compile -f -m speed-profile {0}".:
  如果应用已带配置文件，说明它尚未被编译，用 adb 安装后通常如此。在 Macrobenchmark 中请使用 CompilationMode.Partial。手动操作时，先启动应用，再运行 "adb shell cmd package compile -f -m speed-profile {0}"。
The JIT compiled {0} methods of the app and its libraries, so much of the code that ran was not compiled ahead of time.:
  JIT 编译了应用及其依赖库的 {#0} 个方法，说明运行的代码有很多未经 AOT 编译。
The profile does not cover this journey. Add the journey to its generator, and generate it again.:
  配置文件未覆盖这条使用路径。把该路径加入生成器后重新生成。
Ship a baseline profile that covers this journey.:
  随应用发布覆盖这条使用路径的基准配置文件。
The main thread spent {0} ms verifying classes.: 主线程花了 {#0} ms 校验类。
Let the install finish optimising before measuring. A class that calls an API which the device lacks is verified at every run, so keep such calls in classes of their own.:
  等安装后的优化完成再测量。调用了设备上不存在的 API 的类每次运行都要校验，所以应把这类调用放进单独的类。
The longest was {0}, at {1} ms.: 最久的是 {0}，耗时 {#1} ms。
The main thread spent {0} ms loading classes.: 主线程花了 {#0} ms 加载类。
List the classes of this journey in the baseline profile, so that ART maps them from the app image, and shrink the app with R8.:
  把这条使用路径用到的类列入基准配置文件，让 ART 从应用映像中直接映射，并用 R8 缩减应用。
its launch is the one that startup_analysis measures:
  startup_analysis 测量的正是它的启动
its frames are those that scrolling_analysis measures:
  scrolling_analysis 测量的正是它的帧
its JIT worked longest: 它的 JIT 工作时间最长
any app: 任何应用
The trace does not show ART's work in {0}. Record a cold start with the atrace category dalvik, and the app in atrace_apps.:
  trace 未记录 ART 在 {0} 中的工作。请录制冷启动，启用 atrace 类别 dalvik，并把应用加入 atrace_apps。
ART names the methods that it compiles and the classes that it verifies only from Android 9 on.:
  从 Android 9 起，ART 才会记录它编译的方法名和校验的类名。

# composite/compose_analysis.skill.yaml
'{0}: {1} composition{2} took {3} ms': '{0}：{#1} 次组合耗时 {#3} ms'
'. Launches had {0} ms of that': 。其中 {#0} ms 在启动期间
'. The {0} that the app missed{1} had {2} ms of that':
  。其中 {#2} ms 在{1}应用超时的 {0}中
frame: 帧
'{0} frames': '{#0} 帧'
outside them: 启动之外
'The costliest composable is {0}: {1} call{2} took {3} ms.':
  开销最大的可组合函数是 {0}：{#1} 次调用耗时 {#3} ms。
in {0}: （位于 {0}）
Composition tracing is off, so only composables with a trace section of their own are seen.:
  未开启组合跟踪，因此只能看到自带 trace 区间的可组合函数。
Composition tracing is off, so the trace does not name the composables.:
  未开启组合跟踪，因此 trace 中没有可组合函数的名称。
The trace has no composition tracing, which names each composable with its file and line.:
  trace 未启用组合跟踪（composition tracing），它能给出每个可组合函数的名称、文件和行号。
Add androidx.compose.runtime:runtime-tracing to the app, and record on Android 11 or later. Android Studio's system trace then has it.:
  给应用添加 androidx.compose.runtime:runtime-tracing，并在 Android 11 及以上版本录制。之后 Android Studio 的系统跟踪就会包含这些信息。
For Macrobenchmark, also add androidx.tracing:tracing-perfetto and tracing-perfetto-binary to the benchmark's module, and set the instrumentation argument androidx.benchmark.fullTracing.enable to true.:
  使用 Macrobenchmark 时，还要给基准测试模块添加 androidx.tracing:tracing-perfetto 和 tracing-perfetto-binary，并把插桩参数 androidx.benchmark.fullTracing.enable 设为 true。
By hand, add those two to a build that you do not ship, record the data source track_event, and first run "adb shell am broadcast -a androidx.tracing.perfetto.action.ENABLE_TRACING {0}/androidx.tracing.perfetto.TracingReceiver". For a launch, the action is ENABLE_TRACING_COLD_START.:
  手动录制时，把这两个依赖加到不对外发布的构建中，录制数据源 track_event，并先运行 "adb shell am broadcast -a androidx.tracing.perfetto.action.ENABLE_TRACING {0}/androidx.tracing.perfetto.TracingReceiver"。录制启动时，action 改为 ENABLE_TRACING_COLD_START。
PACKAGE: ~
': {0} call{1} took {2} ms': ：{#0} 次调用耗时 {#2} ms
in frames that the app missed: （在应用超时的帧中）
', {0} ms of it outside the app''s other composables':
  ，其中 {#0} ms 不属于应用的其他可组合函数
Keep its body free of work that remember() or a view model could hold, and its parameters stable so that it can be skipped.:
  能交给 remember() 或 ViewModel 的工作不要放在函数体内，并保持参数稳定，使它可以被跳过。
Read state that changes in every frame inside a layout or draw lambda, or through derivedStateOf.:
  每帧都变化的状态，应在布局或绘制 lambda 中读取，或通过 derivedStateOf 读取。
in launches: （在启动期间）
Compose it after the first frame if it is off screen, and move work out of its body. A baseline profile speeds up its first run.:
  如果它不在屏幕内，就等首帧之后再组合，并把工作移出函数体。基准配置文件可以加快它的首次运行。
Composables that the trace does not name took {0} ms in frames that the app missed.:
  trace 中没有名称的可组合函数，在应用超时的帧中耗时 {#0} ms。
Turn on composition tracing to see which they are.: 开启组合跟踪即可看到是哪些函数。
it composed longest: 它的组合耗时最长
in that time: 在该时段内
The trace shows no composition by {0}. Record with the app in atrace_apps, and if it uses Compose, with composition tracing.:
  trace 中没有组合记录：{0}。录制时请把应用加入 atrace_apps；如果它使用 Compose，还要开启组合跟踪。

# composite/cpu_analysis.skill.yaml
The CPUs were {0}% busy, so threads had to queue. {1} used the most, {2} ms.:
  CPU 利用率达 {#0}%，线程不得不排队。占用最多的是 {1}，为 {#2} ms。
Size thread pools to the number of cores, and defer work that the user is not waiting for with WorkManager. When benchmarking, let the device settle first.:
  按核心数设定线程池大小，用户不在等待的工作交给 WorkManager 延后执行。做基准测试时，先等设备稳定下来。
The main thread of {0} waited {1} ms for a CPU, against {2} ms of running, and {3} ms at the longest.:
  '{0} 的主线程等待 CPU 共 {#1} ms，而运行时间为 {#2} ms，单次等待最长 {#3} ms。'
The thread that ran most meanwhile was {0} ({1}).: 其间运行最多的线程是 {0}（{1}）。
unknown process: 未知进程
Give the app's workers THREAD_PRIORITY_BACKGROUND, and run fewer at once. If the competitor is another process, measure again on a quiet device.:
  把应用的工作线程设为 THREAD_PRIORITY_BACKGROUND，并减少同时运行的数量。如果争抢 CPU 的是其他进程，请在空闲的设备上重测。
The main thread of {0} ran {1}% of the time, which leaves little room for input and frames.:
  '{0} 的主线程有 {#1}% 的时间在运行，留给输入和绘制的余量很少。'
Move parsing, decoding and queries to a worker. Record CPU samples and run callstack_analysis to find the hot functions.:
  把解析、解码和查询移到工作线程。录制 CPU 采样并运行 callstack_analysis，找出热点函数。
The thread {0} ({1}) ran {2}% of the time, for {3} ms.:
  线程 {0}（{1}）有 {#2}% 的时间在运行，共 {#3} ms。
Unless it has that much work, look for a polling or retry loop, and make it block on a queue or a condition.:
  除非它确实有这么多工作，否则请排查轮询或重试循环，改为阻塞在队列或条件变量上。
The main thread of {0} was busy {1}% of the time, yet ran {2}% of that on the slowest cores.:
  '{0} 的主线程有 {#1}% 的时间繁忙，其中却有 {#2}% 运行在最慢的核心上。'
Check that the app was in the foreground and battery saver off. Report deadlines through PerformanceHintManager rather than setting affinity.:
  确认应用当时在前台，且省电模式已关闭。用 PerformanceHintManager 上报截止时间，而不要设置 CPU 亲和性。
The main thread of {0} was busy {1}% of the time at {2} MHz, {3}% of the highest frequency seen on those CPUs.:
  '{0} 的主线程有 {#1}% 的时间繁忙，频率为 {#2} MHz，是这些 CPU 所见最高频率的 {#3}%。'
Run thermal_throttling to see whether the frequency was capped, and check battery saver.:
  运行 thermal_throttling 查看是否被限频，并检查省电模式。
There is no scheduling data in this range. Record the ftrace events sched/sched_switch and sched/sched_waking, with power/cpu_frequency for clock speeds.:
  该范围内没有调度数据。请录制 ftrace 事件 sched/sched_switch 和 sched/sched_waking，需要频率时再加上 power/cpu_frequency。
tid {0}: ~
The {0} CPUs were {1}% busy over {2} s.:
  '{#2} s 内，{#0} 个 CPU 的利用率为 {#1}%。'
'{0} used the most, {1} ms.': 占用最多的是 {0}，为 {#1} ms。
The busiest thread was "{0}"{1}, at {2} ms.:
  最忙的线程是 "{0}"{1}，运行了 {#2} ms。
The main thread of {0} ran for {1} ms and waited {2} ms for a CPU.:
  '{0} 的主线程运行了 {#1} ms，等待 CPU {#2} ms。'

# composite/device_state_snapshot.skill.yaml
The trace is from an emulator, whose timings follow its host's CPU, GPU and load.:
  这份 trace 来自模拟器，其耗时取决于宿主机的 CPU、GPU 和负载。
Measure on a physical device.: 请在真机上测量。
The device runs an eng build of Android, which has extra checks and less compiled code.:
  设备运行的是 Android 的 eng 版本，检查更多，已编译的代码更少。
Measure on a user or userdebug build.: 请在 user 或 userdebug 版本上测量。
'{0} is debuggable, so it runs without ahead-of-time compilation and is much slower than its release build.':
  '{0} 是 debuggable 应用，运行时没有 AOT 编译，比 release 构建慢得多。'
The battery was at {0}%, where devices may slow or switch off their big cores.:
  电量仅为 {#0}%，此时设备可能降低大核频率或关闭大核。
Charge the device and measure again.: 给设备充电后重测。
Battery saver was on, which lowers clocks and the refresh rate.:
  省电模式处于开启状态，它会降低频率和刷新率。
Turn it off, unless it is what you mean to measure.:
  除非要测的就是省电模式，否则请关闭它。
Only {0} of {1} MB were available, so apps pay for reclaim and page faults.:
  可用内存仅为 {#0} / {#1} MB，应用要承担内存回收和缺页的开销。
Run memory_analysis and lmk_analysis, or close other apps and measure again.:
  运行 memory_analysis 和 lmk_analysis，或关闭其他应用后重测。
The device was hot, as {0}.: 设备温度过高：{0}。
Run thermal_throttling to see what it cost, and let the device cool before measuring.:
  运行 thermal_throttling 查看影响，并等设备冷却后再测量。
'{0} reached {1} °C': '{0} 达到 {#1} °C'
The trace says nothing of its device. Record with Perfetto, and add android.power, android.polled_state, android.packages_list and linux.sys_stats meminfo_period_ms.:
  trace 中没有设备信息。请用 Perfetto 录制，并加上 android.power、android.polled_state、android.packages_list 和 linux.sys_stats 的 meminfo_period_ms。
An unnamed device: 名称未知的设备
'(an emulator)': （模拟器）
', Android {0}': ，Android {0}
', API {0}': ，API {0}
', {0} build': ，{0} 版本
', kernel {0}': ，内核 {0}
', {0} CPUs seen': ，观察到 {#0} 个 CPU
', {0} MB of memory': ，内存 {#0} MB
', at least {0} MB available': ，可用内存最低 {#0} MB
', {0} batteries at {1} to {2}%': ，{#0} 块电池，电量 {1} 至 {#2}%
', battery at {0}%': ，电量 {#0}%
', screen {0}': ，屏幕状态：{0}
', up to {0} °C': ，最高 {#0} °C

# composite/dmabuf_analysis.skill.yaml
The buffers of {0} grew in every quarter of the range, by {1} MB in all, which looks like a leak.:
  '{0} 的缓冲区在该范围的各个阶段都在增长，共增加 {#1} MB，疑似泄漏。'
Close every Image and HardwareBuffer, and release each Surface, SurfaceTexture, ImageReader and MediaCodec when its screen goes away.:
  关闭每个 Image 和 HardwareBuffer，并在页面退出时释放各个 Surface、SurfaceTexture、ImageReader 和 MediaCodec。
'{0} allocated {1} buffers ({2} MB), {3} a second, and freed most of them again.':
  '{0} 分配了 {#1} 个缓冲区（{#2} MB），每秒 {#3} 个，其中大部分随后又被释放。'
Each allocation is a binder call and zeroes its pages. Pool buffers, and do not resize surfaces or create hardware bitmaps for every frame.:
  每次分配都需要 binder 调用并清零内存页。请复用缓冲区，不要每帧都调整 surface 大小或创建硬件位图。
Buffers took {0} MB, {1}% of the device's memory, none of which can be swapped or reclaimed.:
  缓冲区占用 {#0} MB，为设备内存的 {#1}%，且都无法换出或回收。
Lower the resolution and maxImages of camera and video streams, and release surfaces in onStop. `dmabuf_dump` lists who holds them.:
  降低相机和视频流的分辨率与 maxImages，并在 onStop 中释放 surface。dmabuf_dump 可以列出持有者。
The trace has no DMA-BUF events in this range. Record the ftrace event dmabuf_heap/dma_heap_stat (ion/ion_stat on older kernels), with the atrace category binder_driver to see who asked for each buffer.:
  该范围内没有 DMA-BUF 事件。请录制 ftrace 事件 dmabuf_heap/dma_heap_stat（旧内核为 ion/ion_stat），并启用 atrace 类别 binder_driver，以查看每个缓冲区由谁申请。
The device's DMA-BUF memory peaked at {0} and changed by {1}.:
  设备的 DMA-BUF 内存峰值为 {0}，变化量为 {1}。
The largest ION heap was {0}, at {1}.: 最大的 ION 堆是 {0}，为 {1}。
'{0} allocated {1} in {2} {3} and kept {4}.':
  '{0} 分配了 {#2} 个缓冲区，共 {1}，保留了 {4}。'

# composite/flutter_scrolling_analysis.skill.yaml
Flutter's own slices are absent. Raster times run from taking a buffer to queueing it, and are lower bounds.:
  缺少 Flutter 自身的切片。光栅化时间按取得缓冲区到提交缓冲区计算，只是下限。
Run a profile build with --trace-systrace, with the app in atrace_apps.:
  用 --trace-systrace 运行 profile 构建，并把应用加入 atrace_apps。
The trace has no VSYNC-app counter, so the display is taken to run at 60 Hz.:
  trace 中没有 VSYNC-app 计数器，因此假定屏幕刷新率为 60 Hz。
Pass refresh_hz, or record the atrace category gfx.:
  请传入 refresh_hz，或录制 atrace 类别 gfx。
'{0} of {1} frames were over budget on the UI thread, the worst at {2} ms.':
  '{#1} 帧中有 {#0} 帧在 UI 线程上超出预算，最差的耗时 {#2} ms。'
Most of their time went to "{0}".: 这些帧的时间主要花在 "{0}"。
Rebuild less, with const widgets, setState() low in the tree and ListView.builder with an itemExtent; move parsing to an isolate.:
  减少重建：使用 const widget，在树的低层调用 setState()，给 ListView.builder 设置 itemExtent；把解析移到 isolate。
'Dart''s garbage collector takes much of it: allocate less in build methods.':
  Dart 的垃圾回收占了不少时间：减少 build 方法中的内存分配。
'Flutter also waits for a CPU: run fewer isolates and background threads while scrolling.':
  Flutter 还在等待 CPU：滑动时少运行 isolate 和后台线程。
'{0} of {1} frames were over budget on the raster thread, the worst at {2} ms.':
  '{#1} 帧中有 {#0} 帧在光栅线程上超出预算，最差的耗时 {#2} ms。'
Most of their time went to "{0}"{1}.: 这些帧的时间主要花在 "{0}"{1}。
', waiting for a buffer or the GPU': ，在等待缓冲区或 GPU
Avoid Opacity, BackdropFilter, ShaderMask and clips that need saveLayer; decode images with cacheWidth; put a RepaintBoundary around what animates.:
  避免使用 Opacity、BackdropFilter、ShaderMask 和需要 saveLayer 的裁剪；解码图片时指定 cacheWidth；用 RepaintBoundary 包住有动画的部分。
'Shaders are compiled during frames: use Impeller, or draw each effect once beforehand.':
  着色器在绘制帧时才编译：请使用 Impeller，或事先绘制每种效果进行预热。
'{0} frames came over one and a half refresh periods after the one before, more than raster times explain. The UI thread may be the cause.':
  有 {#0} 帧与前一帧的间隔超过刷新周期的一倍半，光栅化时间不足以解释。原因可能在 UI 线程。
their budget of {0} to: 各自的预算 {0} 至
'No Flutter frame matches the request. These apps draw with Flutter: {0}.':
  没有符合条件的 Flutter 帧。使用 Flutter 绘制的应用有：{0}。
The trace holds no Flutter frames. Run a profile build with --trace-systrace, and record the atrace category gfx with the app in atrace_apps.:
  trace 中没有 Flutter 帧。请用 --trace-systrace 运行 profile 构建，录制 atrace 类别 gfx，并把应用加入 atrace_apps。
the raster thread was not recorded: 未记录光栅线程
'{0} of {1} frames took over {2} to rasterise (P90 {3} ms)':
  '{#1} 帧中有 {#0} 帧的光栅化超过 {2}（P90 {#3} ms）'
'; build times were not recorded.': ；未记录构建耗时。
'; {0} of {1} were over budget to build (P90 {2} ms).':
  ；{#1} 帧中有 {#0} 帧的构建超出预算（P90 {#2} ms）。
'{0} fps while drawing, with {1} long gaps.': 绘制期间为 {#0} fps，有 {#1} 次长间隔。

# composite/frame_pacing_analysis.skill.yaml
'{0}: {1} fps against a target of {2}, from the {3} buffers that {4} queued. {5} of them came late ({6}%), and the longest frame took {7} ms.':
  '{0}：根据 {4} 提交的 {#3} 个缓冲区，帧率为 {#1} fps，目标为 {2}。其中 {#5} 个迟到（{#6}%），最长的帧耗时 {#7} ms。'
'Largest known part of the long frames: {0}.': 长帧中已知的最大部分：{0}。
'{0} of {1} frames were too long for {2} fps, the worst at {3} ms.':
  '{#1} 帧中有 {#0} 帧耗时过长，达不到 {#2} fps，最差的耗时 {#3} ms。'
'Largest known part: {0}.': 已知的最大部分：{0}。
'The GPU or the display holds it up: draw fewer pixels, and use cheaper shaders and fewer passes.':
  瓶颈在 GPU 或显示端：减少绘制的像素，使用开销更低的着色器，并减少渲染 pass。
Compile shaders and pipelines ahead of time, as on a loading screen.:
  提前编译着色器和管线，例如在加载界面进行。
'Allocate less in each frame: pool objects and reuse buffers.':
  减少每帧的内存分配：使用对象池并复用缓冲区。
Run fewer worker threads at once, and check for heat with thermal_throttling.:
  减少同时运行的工作线程，并用 thermal_throttling 检查是否过热。
Spread that work over several frames, or move it to a worker thread.:
  把这项工作分摊到多帧，或移到工作线程。
Record the ftrace events sched/sched_switch and sched/sched_waking, and the engine's own trace sections with the app in atrace_apps.:
  请录制 ftrace 事件 sched/sched_switch 和 sched/sched_waking，并把应用加入 atrace_apps，以获得引擎自身的 trace 区间。
Even a middling frame takes {0} ms, where {1} fps allows {2}.:
  即使是中等水平的帧也要 {#0} ms，而 {#1} fps 只允许 {2}。
'Largest known part of a frame: {0}.': 帧内已知的最大部分：{0}。
Do less in each frame, or aim at a rate that the device can hold, which looks smoother.:
  减少每帧的工作，或把目标帧率降到设备能稳住的水平，这样看起来更流畅。
The target of {0} fps is inferred from the frames themselves.:
  目标帧率 {#0} fps 是根据帧本身推断的。
If it should run faster, pass target_fps.: 如果它本应更快，请传入 target_fps。
'{0} of up to {1} ms did not count as a long frame, since the trace shows no work on a frame meanwhile.':
  '{0}（最长 {#1} ms）未计为长帧，因为 trace 显示其间没有帧相关的工作。'
One pause: 一次停顿
'{0} pauses': '{#0} 次停顿'
to {0}: 至 {0}
between start_ts and end_ts: （start_ts 与 end_ts 之间）
'{0} never queues three buffers in a row{1}. Record while it draws.':
  '{0} 从未连续提交三个缓冲区{1}。请在它绘制时录制。'
a thread of its own: 自己的线程
that thread: 该线程
'The app queues no buffers from {0}. These processes do: {1}.':
  应用没有从{0}提交缓冲区。这样做的进程有：{1}。
No app queues buffers from a thread of its own. Record the atrace category gfx while the game or SurfaceView draws. For Views and Compose, use scrolling_analysis.:
  没有应用从自己的线程提交缓冲区。请在游戏或 SurfaceView 绘制时录制 atrace 类别 gfx。View 和 Compose 请使用 scrolling_analysis。

# composite/frame_profile.skill.yaml
The critical path of the frames has {0} part{1}. The largest is on the thread {2}.:
  这些帧的关键路径有 {#0} 个部分。最大的位于线程 {2}。
The trace holds no measurable frames of the app. Record android.surfaceflinger.frametimeline and the atrace categories gfx and view.:
  trace 中没有该应用可测量的帧。请录制 android.surfaceflinger.frametimeline 以及 atrace 类别 gfx 和 view。

# composite/gc_analysis.skill.yaml
Garbage collection stopped the main thread of {0} for {1} ms. The longest stop was {2} ms, as "{3}"{4}.:
  垃圾回收使 {0} 的主线程暂停了 {#1} ms。最长的暂停为 {#2} ms，即 "{3}"{4}。
Remove the call to System.gc().: 删除对 System.gc() 的调用。
Allocate large bitmaps and buffers off the main thread, and reuse them.:
  在主线程之外分配大位图和缓冲区，并加以复用。
'{0} found its Java heap full, which forced {1} of its collections{2}. That is the step before OutOfMemoryError.':
  '{0} 的 Java 堆已满，被迫进行了 {#1} 次回收{2}。再往后就是 OutOfMemoryError。'
', at up to {0} MB': ，堆最大达 {#0} MB
Take a heap dump and run java_heap_analysis to see what holds the memory.:
  抓取堆转储并运行 java_heap_analysis，查看是什么占着内存。
'{0} collected {1} times, {2} a second, for {3}% of the time{4}.':
  '{0} 回收了 {#1} 次，每秒 {#2} 次，占 {#3}% 的时间{4}。'
'. It allocates {0} MB a second': 。它每秒分配 {#0} MB
Allocate nothing in onDraw(), list binding and tight loops, and reuse buffers.:
  不要在 onDraw()、列表绑定和密集循环中分配内存，并复用缓冲区。
To find the allocations, record android.heapprofd with the heap com.android.art and run native_heap_analysis with that heap_name.:
  要定位这些分配，请录制 android.heapprofd 并指定堆 com.android.art，再以该 heap_name 运行 native_heap_analysis。
Native memory owned by Java objects set off {0} collections in {1}.:
  Java 对象持有的 native 内存在 {1} 中触发了 {#0} 次回收。
Decode bitmaps at the size shown and pool them, and close native-backed objects when done.:
  按显示尺寸解码位图并复用，用完后关闭持有 native 内存的对象。
'{0} collections in {1} were asked for explicitly.':
  '{1} 中有 {#0} 次回收是显式请求的。'
Remove calls to System.gc() and Runtime.gc(). LeakCanary and dumpsys meminfo also cause them.:
  删除对 System.gc() 和 Runtime.gc() 的调用。LeakCanary 和 dumpsys meminfo 也会触发这类回收。
Garbage collection was not recorded. Record the atrace category dalvik.:
  未记录垃圾回收。请录制 atrace 类别 dalvik。
'{0}: {1} garbage {2} in {3} s': '{0}：{#3} s 内发生 {#1} 次垃圾回收'
took {0} ms, the longest {1} ms.: ，耗时 {#0} ms，最长 {#1} ms。
Main threads lost {0} ms to collection.: 主线程因回收损失了 {#0} ms。

# composite/gpu_analysis.skill.yaml
Without FrameTimeline and the render thread's draws, the trace cannot show whether the GPU made frames late.:
  缺少 FrameTimeline 和渲染线程的绘制记录，trace 无法说明 GPU 是否导致帧延迟。
Record android.surfaceflinger.frametimeline and the atrace categories gfx and view.:
  请录制 android.surfaceflinger.frametimeline 以及 atrace 类别 gfx 和 view。
'{0} of the {1} frames that {2} missed were waiting for the GPU. At P95 it works for {3} ms after the draw.':
  '{2} 超时的 {#1} 帧中，有 {#0} 帧在等待 GPU。绘制之后 GPU 工作时间的 P95 为 {#3} ms。'
Reduce overdraw, blurs, shadows and saveLayer calls, and draw large images and surfaces at a lower resolution.:
  减少过度绘制、模糊、阴影和 saveLayer 调用，并以较低分辨率绘制大图和 surface。
'The GPU was mostly below its top frequency: check for battery saver and heat.':
  GPU 大部分时间未达到最高频率：检查省电模式和发热。
'{0} waited longer than a 60 Hz frame for the GPU {1} times of {2}, at worst {3} ms.':
  '{0} 等待 GPU {#2} 次，其中 {#1} 次超过 60 Hz 的帧时长，最长 {#3} ms。'
The GPU was {0}% busy, which leaves no room for a heavier frame.{1}:
  GPU 利用率达 {#0}%，没有余量应对更重的帧。{1}
'{0} used it most.': 占用最多的是 {0}。
'{0} held {1} MB of GPU memory, which comes out of the device''s RAM.':
  '{0} 占用了 {#1} MB GPU 内存，这些都来自设备的 RAM。'
Compress textures (ASTC), load them at the size they are shown, and release surfaces that are off screen.:
  压缩纹理（ASTC），按显示尺寸加载，并释放不在屏幕上的 surface。
uid {0}: ~
The trace holds no GPU data that matches the request. Record the atrace category gfx, android.surfaceflinger.frametimeline, the ftrace events power/gpu_frequency and power/gpu_work_period, and gpu.counters.:
  trace 中没有符合条件的 GPU 数据。请录制 atrace 类别 gfx、android.surfaceflinger.frametimeline、ftrace 事件 power/gpu_frequency 和 power/gpu_work_period，以及 gpu.counters。
'{0}: the GPU made {1} of {2} {3} late.': '{0}：{#2} 帧中有 {#1} 帧因 GPU 而延迟。'
The app missed {0} in all.: 应用共有 {#0} 帧超时。
'{0} waited for the GPU {1} times, {2} ms in all, P95 {3} ms.':
  '{0} 等待 GPU {#1} 次，共 {#2} ms，P95 {#3} ms。'
The GPU was {0}% busy.: GPU 利用率为 {#0}%。
The GPU averaged {0} MHz, and spent {1}% of the time at {2} MHz, the highest in the trace.:
  GPU 平均频率为 {#0} MHz，有 {#1}% 的时间处于 trace 中的最高频率 {#2} MHz。
'{0} GPU counters have {1} values.': '{#0} 个 GPU 计数器共有 {#1} 个值。'
The render stage {0} took most, {1} ms in all.:
  耗时最多的渲染阶段是 {0}，共 {#1} ms。
'{0} held up to {1} of GPU memory.': '{0} 最多占用 {1} GPU 内存。'

# composite/irq_analysis.skill.yaml
'{0} held its CPU for {1} ms at the longest, during which no thread or other interrupt could run there.':
  '{0} 单次占用 CPU 最长 {#1} ms，其间任何线程或其他中断都无法在该 CPU 上运行。'
'Move the driver''s work to a threaded interrupt or a workqueue. An app cannot fix this: send the trace to the device''s maker.':
  把驱动的工作移到线程化中断或 workqueue。应用无法解决此问题：请把 trace 发给设备厂商。
The soft interrupt {0} ran for {1} ms at a stretch, long enough to make a frame late.:
  软中断 {0} 连续运行了 {#1} ms，足以导致掉帧。
'NET_RX and BLOCK follow bursts of network and disk traffic: spread those out, or keep them away from animations.':
  NET_RX 和 BLOCK 源于突发的网络和磁盘流量：把这些流量分散开，或避开动画期间。
'{0} fired {1} times, {2} a second.': '{0} 触发了 {#1} 次，每秒 {#2} 次。'
Batch sensor events with maxReportLatencyUs and avoid very short timers. If no client explains it, check the driver for an interrupt that it never clears.:
  用 maxReportLatencyUs 批量上报传感器事件，并避免过短的定时器。如果找不到对应的使用方，请检查驱动是否有始终未清除的中断。
CPU {0} spent {1}% of its time in interrupts.:
  CPU {#0} 有 {#1}% 的时间在处理中断。
Reduce the top source, or spread it over CPUs with /proc/irq/<number>/smp_affinity.:
  减少最主要的中断源，或用 /proc/irq/<number>/smp_affinity 把它分散到多个 CPU。
Interrupts took {0} ms, {1}% of the time that {2} seemed to run.:
  中断耗时 {#0} ms，占 {2} 表面运行时间的 {#1}%。
The app's slices look that much slower than its code is. Measure again without the traffic that raises the top source.:
  应用的切片因此显得比代码实际更慢。请排除引发主要中断源的流量后重测。
There are no interrupts in this range. Record the atrace category irq, or the ftrace events irq/irq_handler_entry, irq/irq_handler_exit, irq/softirq_entry and irq/softirq_exit.:
  该范围内没有中断。请录制 atrace 类别 irq，或 ftrace 事件 irq/irq_handler_entry、irq/irq_handler_exit、irq/softirq_entry 和 irq/softirq_exit。
'{0} interrupts took {1} ms, {2}% of all CPU time. {3} took the most, {4} ms.':
  '{#0} 次中断耗时 {#1} ms，占全部 CPU 时间的 {#2}%。耗时最多的是 {3}，为 {#4} ms。'
They took {0} ms from {1}.: 它们占去了 {1} 的 {#0} ms。

# composite/jank_frame_detail.skill.yaml
In the late frame, {0}.: 在延迟的那帧中，{0}。
The frame began {0} ms after it was due.: 该帧比预定时间晚 {#0} ms 才开始。
'Shorten what the main thread runs before the frame: the timeline shows it first.':
  缩短主线程在该帧之前执行的工作：它显示在时间线的最前面。
The CPU ran at {0} MHz. At its top frequency the frame would have been in time.:
  CPU 当时运行在 {#0} MHz。若处于最高频率，该帧本可按时完成。
Check for battery saver and heat. When benchmarking, lock the clocks.:
  检查省电模式和发热。做基准测试时请锁定频率。
FrameTimeline does not blame the app for this frame ({0}).:
  FrameTimeline 未把该帧归咎于应用（{0}）。
Run surfaceflinger_analysis.: 运行 surfaceflinger_analysis。
No recorded cause accounts for a fifth of this frame.:
  已记录的原因都不足以解释该帧五分之一的耗时。
Record the atrace categories gfx and view, and the ftrace events sched/sched_switch and sched/sched_waking.:
  请录制 atrace 类别 gfx 和 view，以及 ftrace 事件 sched/sched_switch 和 sched/sched_waking。
'{0}: {1} took {2} ms': '{0}：{1} 耗时 {#2} ms'
frame {0}: 帧 {#0}
the frame: 该帧
against {0} budget of {1} ms: ，{0}预算为 {#1} ms
an estimated: 估算的
after starting {0} ms late: ，且晚了 {#0} ms 才开始
', and the app missed its deadline.': ，应用错过了截止时间。
', and FrameTimeline blames the compositor ({0}).':
  ，FrameTimeline 将其归咎于合成器（{0}）。
', and was dropped.': ，该帧被丢弃。
', and was delayed by buffer stuffing and by a fault that FrameTimeline could not explain.':
  ，因缓冲区积压和 FrameTimeline 无法解释的异常而延迟。
', and was only delayed by buffer stuffing.': ，仅因缓冲区积压而延迟。
', and FrameTimeline could not classify it.': ，FrameTimeline 无法对其分类。
', and was on time.': ，按时完成。
No finished frame of {0} matches the request. scrolling_analysis lists its frames.:
  '{0} 没有符合条件且已完成的帧。可用 scrolling_analysis 列出它的帧。'

# composite/java_heap_analysis.skill.yaml
'{0}, {1}, has leaked: {2} {3} {4} bytes. Held by: {5}.':
  '{0}（{1}）已泄漏：{2} {3} {#4} 字节。引用链：{5}。'
instance retains: 个实例保留了
instances retain: 个实例保留了
'Cut this path when the object is destroyed: clear the field, or remove the listener or entry.':
  在对象销毁时切断这条引用链：清空该字段，或移除监听器或条目。
Native code or another process holds it. Clear its reference to the object on destruction, or make that reference weak.:
  它被 native 代码或其他进程持有。销毁时清除对该对象的引用，或改用弱引用。
A running thread holds it. Cancel that work on destruction.:
  它被运行中的线程持有。销毁时请取消该任务。
Give long-lived objects the application context, and make inner classes static.:
  给长生命周期的对象传入 application context，并把内部类改为静态类。
'{0} of {1} retain {2} MB, {3}% of the heap. Held by: {4}.':
  '{1} 的{0}保留了 {#2} MB，占堆的 {#3}%。引用链：{4}。'
The static fields: 静态字段
Instances: 实例
If it is a cache, bound it with LruCache and empty it in onTrimMemory().:
  如果它是缓存，请用 LruCache 限制大小，并在 onTrimMemory() 中清空。
'{0} retains {1} MB more than in the first dump, with {2} more instances.':
  '{0} 比首次转储时多保留了 {#1} MB，实例多了 {#2} 个。'
If both dumps were taken on the same screen, find what adds these objects and never removes them.:
  如果前后的转储是在同一页面抓取的，请找出是什么在不断添加这些对象却从不移除。
'{0}: {1} reachable in {2} objects.': '{0}：可达对象 {#2} 个，共 {1}。'
The heap dump: 堆转储
No activity or service has leaked.: 没有 Activity 或 Service 泄漏。
'{0} leaked, the largest a {1}.': 有 {#0} 个对象泄漏，最大的是 {1}。
Of the app's classes, {0} retains most, {1}.:
  应用自身的类中，{0} 保留的内存最多，为 {1}。
an unnamed process: 名称未知的进程
'No heap dump matches the request. The trace has dumps of: {0}.':
  没有符合条件的堆转储。trace 中有以下进程的转储：{0}。
The trace holds no Java heap dump. Record the data source android.java_hprof, or upload the file that `adb shell am dumpheap` writes.:
  trace 中没有 Java 堆转储。请录制数据源 android.java_hprof，或上传 "adb shell am dumpheap" 生成的文件。

# composite/launch_profile.skill.yaml
The critical path of the launch has {0} part{1}. The largest is on the thread {2}.:
  这次启动的关键路径有 {#0} 个部分。最大的位于线程 {2}。
The trace holds no finished launch of the app. Record the atrace categories am, wm, view and gfx.:
  trace 中没有该应用已完成的启动。请录制 atrace 类别 am、wm、view 和 gfx。

# composite/lmk_analysis.skill.yaml
Only the kernel's kills were recorded. Those of lmkd, which are far more common, may be missing from the count.:
  只记录了内核的查杀。lmkd 的查杀常见得多，可能未被计入。
Record with lmkd in atrace_apps.: 录制时请把 lmkd 加入 atrace_apps。
'{0} was killed for memory while {1} (oom_score_adj {2}){3}. To the user that looks like a crash.':
  '{0} 因内存不足被杀，当时的状态为 {1}（oom_score_adj {#2}）{3}。在用户看来这就像崩溃。'
part of the system: 系统组件
', holding {0} MB': ，占用 {#0} MB
The largest process was {0}, with {1} MB. Run memory_analysis on it.:
  最大的进程是 {0}，占用 {#1} MB。请对它运行 memory_analysis。
Lower peak memory, and release caches in onTrimMemory().:
  降低内存峰值，并在 onTrimMemory() 中释放缓存。
The kernel ran out of memory and killed {0}. That happens only when memory goes faster than lmkd can free it, or a cgroup reaches its limit.:
  内核因内存耗尽杀死了 {0}。只有内存消耗快过 lmkd 的释放速度，或 cgroup 达到上限时才会这样。
'{0} processes were killed for memory within 10 s. Each of those apps will next start cold.':
  10 s 内有 {#0} 个进程因内存不足被杀。这些应用下次都将冷启动。
'{0} was killed {1} times. Each restart adds to the pressure that kills it.':
  '{0} 被杀了 {#1} 次。每次重启都会加重导致它被杀的内存压力。'
Replace sticky services and wake-up broadcasts with WorkManager, so that the process stays stopped.:
  用 WorkManager 取代粘性服务和唤醒广播，让进程保持停止状态。
'{0} was killed in the background (oom_score_adj {1}), before it was merely cached.':
  '{0} 在后台被杀（oom_score_adj {#1}），当时它还未降为缓存进程。'
Release caches in onTrimMemory(), save state in onSaveInstanceState(), and give work that must finish to WorkManager.:
  在 onTrimMemory() 中释放缓存，在 onSaveInstanceState() 中保存状态，必须完成的工作交给 WorkManager。
Low-memory kills were not recorded. Record with lmkd in atrace_apps, and the ftrace event oom/oom_score_adj_update.:
  未记录低内存查杀。录制时请把 lmkd 加入 atrace_apps，并启用 ftrace 事件 oom/oom_score_adj_update。
'{0} low-memory {1} in {2}.': '{2} 内发生 {#0} 次低内存查杀。'
It was of: 被杀的是
The first was of: 最先被杀的是
The user would notice {0}. The most important process was {1} ({2}).:
  其中用户可感知的：{0}。最重要的进程是 {1}（{2}）。

# composite/lock_contention_analysis.skill.yaml
'Deadlock in {0}: {1} waits for the lock that {2} holds in {3}, and {4} for the one held in {5}.':
  '{0} 中发生死锁：{1} 在等待 {2} 于 {3} 中持有的锁，而 {4} 在等待 {5} 中持有的锁。'
The main thread of {0} waited {1} ms: '{0} 的主线程等待了 {#1} ms'
for {0}: ，等待的是 {0}
the lock taken in {0} ({1}): 在 {0}（{1}）中获取的锁
', held by {0}': ，持有者为 {0}
'. Most of the holder''s time: {0}': 。持有者的时间主要花在：{0}
The holder was itself blocked. Do IO, binder calls and waits outside the lock.:
  持有者自己也被阻塞了。把 IO、binder 调用和等待移到锁外。
The holder was waiting for a CPU, a priority inversion. Do not share this lock with low-priority threads.:
  持有者在等待 CPU，属于优先级反转。不要与低优先级线程共用这把锁。
Hold the lock for less time, or give the main thread an immutable snapshot to read.:
  缩短持锁时间，或让主线程读取不可变的快照。
'{0} threads of {1} waited {2} times for {3}, {4} ms in all.':
  '{1} 的 {#0} 个线程等待 {3} {#2} 次，共 {#4} ms。'
Split the lock, shorten the section that it guards, or use a concurrent collection or a read-write lock.:
  拆分这把锁、缩短临界区，或改用并发集合或读写锁。
Lock contention was not recorded. Record the atrace category dalvik.:
  未记录锁竞争。请录制 atrace 类别 dalvik。
'{0}: {1} {2} for a lock took {3} ms, {4} ms of it on a main thread.':
  '{0}：{#1} 次等锁共耗时 {#3} ms，其中 {#4} ms 在主线程上。'
'Most waited for: {0}, {1} ms.': 等待最久的对象：{0}，{#1} ms。
'{0} more never end.': 另有 {#0} 次始终未结束。

# composite/memory_analysis.skill.yaml
'{0} grew steadily from {1} to {2} MB in {3} s and gave none of it back. That is how a leak or an unbounded cache looks.':
  '{0} 的内存在 {#3} s 内持续增长（{1} 至 {#2} MB），且没有回落。这是泄漏或缓存无上限的典型表现。'
Take a heap dump for java_heap_analysis, and record android.heapprofd for native_heap_analysis.:
  抓取堆转储供 java_heap_analysis 分析，并录制 android.heapprofd 供 native_heap_analysis 分析。
'{0} spiked to {1} MB and fell back to {2} MB. A spike gets other apps killed.':
  '{0} 的内存冲高到 {#1} MB 后回落至 {#2} MB。内存尖峰会导致其他应用被杀。'
Stream large files and responses, and decode images at the size shown.:
  以流式方式处理大文件和响应，并按显示尺寸解码图片。
'{0} held {1} MB of anonymous memory and swap{2}.':
  '{0} 占用了 {#1} MB 匿名内存和交换区{2}。'
', on a device with {0} MB': ，而设备内存为 {#0} MB
Bound caches, and release them in onTrimMemory().:
  给缓存设定上限，并在 onTrimMemory() 中释放。
The device's available memory fell to {0} MB{1}.: 设备可用内存降至 {#0} MB{1}。
Shrink the largest processes, and run lmk_analysis to see what was killed.:
  缩减最大的几个进程的内存，并运行 lmk_analysis 查看哪些进程被杀。
Free swap fell to {0} MB of {1}, the level at which lmkd begins to kill.:
  空闲交换区降至 {#0} MB（总量 {1}），已到 lmkd 开始杀进程的水位。
Tasks were stalled on memory for {0}% of the time, reclaiming pages or reading them back.:
  任务有 {#0}% 的时间因内存而停顿，在回收页面或把页面读回。
'{0} peaked at {1} of anonymous memory and swap': '{0} 的匿名内存与交换区峰值为 {1}'
', the largest process,': （最大的进程）
', and ended as it began.': ，结束时与开始时持平。
', and went from {0} to {1}.': ，从 {0} 变为 {1}。
Counting mapped files, {0} {1} resident.: 计入映射的文件后，{0}常驻内存为 {1}。
it had: 它的
'{0} had the most,': '{0} 占用最多，'
The device had at least {0} MB available.: 设备可用内存最低为 {#0} MB。
The memory of {0} was not recorded. Record linux.process_stats with proc_stats_poll_ms, or the ftrace event kmem/rss_stat.:
  未记录 {0} 的内存。请录制 linux.process_stats 并设置 proc_stats_poll_ms，或录制 ftrace 事件 kmem/rss_stat。

# composite/native_heap_analysis.skill.yaml
'{0}% of the bytes were allocated by code with no symbols.':
  '{#0}% 的字节由没有符号的代码分配。'
Run traceconv symbolize with the unstripped libraries, and append its output to the trace.:
  用未剥离符号的库运行 traceconv symbolize，并把输出追加到 trace。
'{0} in {1} held more at {2} of {3} dumps, and has not freed {4} MB. That is how a leak looks. Stack: {5}.':
  '{1} 中的 {0} 在 {#3} 次转储中有 {#2} 次占用增加，尚有 {#4} MB 未释放。这是泄漏的典型表现。调用栈：{5}。'
Free on every path, or give the memory to a std::unique_ptr. If a Java object owns it, close that object.:
  确保每条路径都释放内存，或交给 std::unique_ptr 管理。如果它归 Java 对象所有，请关闭该对象。
'{0} in {1} holds {2} MB of native memory. Stack: {3}.':
  '{1} 中的 {0} 占用 {#2} MB native 内存。调用栈：{3}。'
Bound it if it is a cache, and map large read-only data from a file.:
  如果它是缓存，请设定上限；大块只读数据改为从文件映射。
To tell a leak from a cache, record several dumps with continuous_dump_config.:
  要区分泄漏和缓存，请用 continuous_dump_config 录制多次转储。
'{0} in {1} allocated {2} MB{3}. Stack: {4}.':
  '{1} 中的 {0} 分配了 {#2} MB{3}。调用栈：{4}。'
and soon freed it: ，随后很快释放
Reuse one buffer or a pool, and reserve the capacity of containers.:
  复用缓冲区或使用内存池，并为容器预留容量。
unnamed code: 无符号的代码
'{0}: {1} of native memory not freed, of {2} allocated.':
  '{0}：共分配 native 内存 {2}，其中 {1} 未释放。'
'{0} holds most, {1}.': 占用最多的是 {0}，为 {1}。
'{0}: {1} allocated on the Java heap. {2} allocated most, {3}.':
  '{0}：在 Java 堆上分配了 {1}。分配最多的是 {2}，为 {3}。'
'No heap profile matches the request. The trace has: {0}.':
  没有符合条件的堆剖析数据。trace 中有：{0}。
The trace holds no native heap profile. Record the data source android.heapprofd, with a profileable or debuggable app in process_cmdline.:
  trace 中没有 native 堆剖析数据。请录制数据源 android.heapprofd，并在 process_cmdline 中指定 profileable 或 debuggable 的应用。

# composite/navigation_analysis.skill.yaml
Showing {0} took {1} ms{2}.: 显示 {0} 耗时 {#1} ms{2}。
screen {0}: 页面 {#0}
over {0}: 超过 {#0}
Pausing {0} took {1} ms, and the next screen cannot start until it has.:
  暂停 {0} 耗时 {#1} ms，在此之前下个页面无法启动。
the old activity: 原 Activity
Move saving and clean-up from onPause() to onStop() or a background thread.:
  把保存和清理工作从 onPause() 移到 onStop() 或后台线程。
'{0} frames were janky in the half second after {1} appeared.':
  '{1} 出现后的半秒内有 {#0} 帧卡顿。'
Bind heavy content after the transition has ended, or hold it back with postponeEnterTransition().:
  等转场结束后再绑定繁重的内容，或用 postponeEnterTransition() 推迟转场。
'{0} is only entered from outside, which startup_analysis measures, and changes no screen within itself.':
  '{0} 只是从外部被打开（这由 startup_analysis 测量），内部没有页面切换。'
'No screen change matches the request. The trace has some in: {0}.':
  没有符合条件的页面切换。trace 中有页面切换的应用：{0}。
The trace holds no screen change. Record the atrace categories am, wm, input, view and gfx while navigating.:
  trace 中没有页面切换。请在切换页面时录制 atrace 类别 am、wm、input、view 和 gfx。
For Fragments and Compose destinations, wrap the change in a trace section and name it in the section parameter.:
  对于 Fragment 和 Compose 目的地，请用 trace 区间包住切换过程，并在 section 参数中给出区间名。
'{0}: {1} of {2} screen changes took over {3} ms.':
  '{0}：{#2} 次页面切换中有 {#1} 次超过 {#3} ms。'
No frame follows any of them, so only their lifecycle steps are timed.:
  这些切换之后都没有帧，因此只统计了生命周期各步骤的耗时。
Median {0} ms, slowest {1} ms.: 中位数 {#0} ms，最慢 {#1} ms。

# composite/network_analysis.skill.yaml
'{0} moved only {1} kB in {2} separate bursts, which keeps the mobile radio awake for an estimated {3}% of the time.':
  '{0} 只传输了 {#1} kB，却分成 {#2} 次突发，估计使蜂窝射频有 {#3}% 的时间保持唤醒。'
Batch analytics and syncs with WorkManager, and replace polling with push messages.:
  用 WorkManager 批量处理统计上报和同步，并用推送消息取代轮询。
'{0} moved {1} MB over mobile data.': '{0} 通过移动数据传输了 {#1} MB。'
Unless the user asked for it, require NetworkType.UNMETERED for the transfer, and cache what it fetches.:
  除非是用户主动要求，否则应限定在 NetworkType.UNMETERED 下传输，并缓存获取的内容。
The device retransmitted {0} TCP segments against {1} packets sent, so the link was losing packets.:
  设备发送了 {#1} 个数据包，重传了 {#0} 个 TCP 报文段，说明链路在丢包。
'Slow requests here may be the fault of the link: measure again on a good one. For such users, back off between retries and consider HTTP/3.':
  这里的慢请求可能是链路造成的：请在良好的网络下重测。对这类用户，重试之间应退避，并考虑使用 HTTP/3。
The trace has no network traffic. Record the data source android.network_packets (Android 14 and later) with android.packages_list, or the ftrace events net/netif_receive_skb and net/net_dev_xmit.:
  trace 中没有网络流量。请录制数据源 android.network_packets（Android 14 及以上）和 android.packages_list，或 ftrace 事件 net/netif_receive_skb 和 net/net_dev_xmit。
No packet or process belongs to {0}. Check the name, and record android.packages_list.:
  没有属于 {0} 的数据包或进程。请检查名称，并录制 android.packages_list。
These figures are the whole device's. To tell apps apart, record the data source android.network_packets, on Android 14 or later.:
  这些是整台设备的数据。要区分各应用，请在 Android 14 及以上版本录制数据源 android.network_packets。
The device: 设备
'TCP retransmissions: {0}.': TCP 重传次数：{0}。
'{0} received {1} kB and sent {2} kB in {3} packets over {4}, {5} kB of it on mobile data.':
  '{0} 在 {4} 内接收 {#1} kB、发送 {#2} kB，共 {#3} 个数据包，其中 {#5} kB 走移动数据。'
'{0} moved the most.': 流量最多的是 {0}。

# composite/power_consumption_overview.skill.yaml
The device drew {0} W for {1} s, more than a phone can shed as heat for long.:
  设备以 {#0} W 的功率持续了 {#1} s，超出了手机能长时间散热的水平。
Start with the largest subsystem, and run thermal_throttling to see whether it already costs speed.:
  先从功耗最大的子系统入手，并运行 thermal_throttling 查看是否已影响性能。
With the screen off the device still drew {0}.: 灭屏后设备的功耗仍有 {0}。
Run suspend_wakeup_analysis to find what keeps it awake.:
  运行 suspend_wakeup_analysis，找出是什么让设备保持唤醒。
The battery gave {0} mA, which empties 5,000 mAh in {1} hours.:
  电池放电电流为 {#0} mA，照此 {#1} 小时就会耗尽 5,000 mAh。
Run cpu_analysis and network_analysis on the same range, and compare at a fixed brightness.:
  对同一范围运行 cpu_analysis 和 network_analysis，并在固定亮度下对比。
The {0} rails drew {1} mW, {2}% of the measured energy.:
  '{0} 电源轨的功率为 {#1} mW，占所测能耗的 {#2}%。'
Run cpu_analysis to find the busiest threads.: 运行 cpu_analysis 找出最忙的线程。
Lower the frame rate or the resolution, cut overdraw and blurs, and stop animations that nobody can see.:
  降低帧率或分辨率，减少过度绘制和模糊，并停止不可见的动画。
Offer a dark theme, and do not force the brightness or a high refresh rate.:
  提供深色主题，不要强制设置亮度或高刷新率。
Run network_analysis, and batch transfers so that the radio can sleep. A weak signal multiplies their cost.:
  运行 network_analysis，并合并传输，让射频模块得以休眠。信号弱时，传输的能耗会成倍增加。
The device was on a charger, so its battery does not show what it used, and the trace has no power rails. Record unplugged, or android.power with collect_power_rails.:
  设备当时在充电，电池数据无法反映耗电，trace 中也没有电源轨数据。请拔掉电源后录制，或录制 android.power 并启用 collect_power_rails。
The battery was read only once in this range, which does not show what it gave. Record for longer, with battery_poll_ms in android.power.:
  该范围内只有单次电池读数，无法得出放电量。请延长录制时间，并在 android.power 中设置 battery_poll_ms。
The trace has no power data in this range. Record the data source android.power with collect_power_rails, battery_poll_ms and the battery counters for charge and current.:
  该范围内没有功耗数据。请录制数据源 android.power，并启用 collect_power_rails、battery_poll_ms 以及电量和电流的电池计数器。
'{0} power rails drew {1} mW on average over {2}, {3} in all.':
  '{#0} 条电源轨在 {2} 内的平均功率为 {#1} mW，总能耗 {3}。'
The largest subsystem was {0}, at {1} mW.: 功耗最大的子系统是 {0}，为 {#1} mW。
Rails that name no subsystem drew {0} mW.: 未标明子系统的电源轨功率为 {#0} mW。
The largest rail was {0}, at {1} mW.: 功耗最大的电源轨是 {0}，为 {#1} mW。
The battery gave {0} mA.: 电池放电电流为 {#0} mA。
By its CPU time, {0} accounts for about {1} mJ of the CPU rails.:
  按 CPU 时间估算，{0} 约占 CPU 电源轨能耗中的 {#1} mJ。

# composite/rendering_pipeline_detection.skill.yaml
'{0} renders by {1}. Signs: {2}.': '{0} 的渲染方式为 {1}。依据：{2}。'
'{0} draws, but by no pipeline that these signs identify.':
  '{0} 有绘制，但现有迹象无法识别其渲染管线。'
The app is Flutter's, but nothing in the trace says whether Skia or Impeller renders it.:
  这是 Flutter 应用，但 trace 无法说明它由 Skia 还是 Impeller 渲染。
Record a profile build that was started with --trace-systrace.:
  请录制以 --trace-systrace 启动的 profile 构建。
No drawing matches the request. Check the package and the time range.:
  没有符合条件的绘制。请检查包名和时间范围。
The trace shows no drawing. Record the atrace categories gfx and view, with the app in atrace_apps, and android.surfaceflinger.frametimeline.:
  trace 中没有绘制记录。请录制 atrace 类别 gfx 和 view（把应用加入 atrace_apps），以及 android.surfaceflinger.frametimeline。

# composite/scene_reconstruction.skill.yaml
Only {0} of {1} scenes are listed, the slow ones and then the earliest.:
  '{#1} 个场景中只列出了 {#0} 个，先列慢的，再列最早的。'
'Scenes: {0}. Slow: {1}.': 场景：{0}。其中慢的：{1}。
The trace shows no scene. Record the atrace categories am, wm, input, view and gfx, with the app in atrace_apps, and android.surfaceflinger.frametimeline.:
  trace 中没有场景。请录制 atrace 类别 am、wm、input、view 和 gfx（把应用加入 atrace_apps），以及 android.surfaceflinger.frametimeline。

# composite/scroll_session_analysis.skill.yaml
Without FrameTimeline, deadlines are estimates, and frames that the compositor missed are not seen.:
  没有 FrameTimeline，截止时间只是估算值，也看不到合成器错过的帧。
Record the data source android.surfaceflinger.frametimeline, on Android 12 or later.:
  请在 Android 12 及以上版本录制数据源 android.surfaceflinger.frametimeline。
Session {0} had {1} janky frames of {2}, {3} ms with a frame overdue{4}.{5}:
  区间 {#0} 的 {#2} 帧中有 {#1} 帧卡顿，帧逾期共 {#3} ms{4}。{5}
', and {0} in a row': ，连续卡顿 {#0} 帧
'Main cause: {0}.': 主要原因：{0}。
Run {0} with start_ts {1} and end_ts {2}.:
  以 start_ts {#1} 和 end_ts {#2} 运行 {0}。
jank_frame_detail: ~
surfaceflinger_analysis: ~
The jank comes {0}, where {1} of {2} frames are janky.:
  卡顿出现在{0}，其间 {#2} 帧中有 {#1} 帧卡顿。
while the finger is down: 手指拖动阶段
in the fling: 惯性滑动阶段
Keep touch and scroll listeners short, and look at what starts when a drag begins.:
  让触摸和滚动监听器保持简短，并查看拖动开始时启动了什么工作。
'A fling brings in many items a frame: make them cheaper to bind, prefetch them, and hold back image loading until it settles.':
  惯性滑动时每帧会带入很多条目：降低绑定开销，预取条目，并等滑动停下再加载图片。
'{0} in {1} missed {2} of {3} frames: {4} by the app and {5} by the compositor.':
  '{1} 中的 {0} 在 {#3} 帧中错过了 {#2} 帧：应用造成 {#4} 帧，合成器造成 {#5} 帧。'
Run scrolling_analysis with package {0}, start_ts {1} and end_ts {2}.:
  以 package {0}、start_ts {#1} 和 end_ts {#2} 运行 scrolling_analysis。
'{0} never draws {1} frames in a row. Record while it scrolls or animates.':
  '{0} 从未连续绘制 {#1} 帧。请在它滑动或播放动画时录制。'
'{0}: {1} of {2} scrolls and animations were janky. Over all of them, {3} of {4} frames were janky, and a frame was overdue for {5} ms in each second of motion.':
  '{0}：{#2} 段滑动和动画中有 {#1} 段卡顿。合计 {#4} 帧中有 {#3} 帧卡顿，每秒运动中帧逾期 {#5} ms。'
The worst is session {0}, with {1} janky frames.:
  最差的是区间 {#0}，有 {#1} 帧卡顿。
Another {0} frames had a fault that FrameTimeline could not explain.:
  另有 {#0} 帧出现 FrameTimeline 无法解释的异常。
'Of {0} CUJs, {1} missed most: {2} of {3} frames.':
  '{#0} 个 CUJ 中，{1} 错过的帧最多：{#3} 帧中有 {#2} 帧。'

# composite/scrolling_analysis.skill.yaml
Without FrameTimeline,: 没有 FrameTimeline，
the budgets of {0} to {1} ms are estimates: '{0} 至 {#1} ms 的帧预算只是估算值'
the budget of {0} ms is an estimate: '{#0} ms 的帧预算只是估算值'
'(from the VSYNC-app counter)': （根据 VSYNC-app 计数器）
'(from the spacing of frames)': （根据帧间隔）
'(60 Hz, for want of any sign of the refresh rate)':
  （没有任何刷新率线索，按 60 Hz 计）
', and frames that the compositor missed are not seen.': ，也看不到合成器错过的帧。
The trace has no draws of the app. Frame times leave rendering out, and a callback that drew nothing counts as a frame.:
  trace 中没有该应用的绘制记录。帧耗时不含渲染，没有绘制任何内容的回调也被计为帧。
Record the atrace categories gfx and view.: 请录制 atrace 类别 gfx 和 view。
Macrobenchmark's frame metrics are absent. {0}:
  缺少 Macrobenchmark 的帧指标。{0}
The app also queued {0} buffers from a thread of its own, as video and maps do. Those are not counted.:
  应用还从自己的线程提交了 {#0} 个缓冲区，视频和地图通常如此。这些未被计入。
Run frame_pacing_analysis to measure them.:
  运行 frame_pacing_analysis 来测量它们。
The app has the thread {0}, which draws to a surface of its own, but the trace holds none of its buffers.:
  应用有线程 {0}，它绘制到自己的 surface，但 trace 中没有它的缓冲区。
Record the atrace category gfx. For Flutter, run a profile build with --trace-systrace, with the app in atrace_apps.:
  请录制 atrace 类别 gfx。Flutter 应用请用 --trace-systrace 运行 profile 构建，并把应用加入 atrace_apps。
With only {0} frame{1}, rates and percentiles say little. Record while the app scrolls or animates.:
  只有 {#0} 帧，比率和分位数参考意义不大。请在应用滑动或播放动画时录制。
FrameTimeline could not fully classify {0} of the frames. Such frames do not count as janky.:
  有 {#0} 帧 FrameTimeline 无法完全分类。这些帧不计为卡顿。
'{0} of {1} frames had a fault that FrameTimeline could not explain. They do not count as janky, so the jank rate is a lower bound.':
  '{#1} 帧中有 {#0} 帧出现 FrameTimeline 无法解释的异常。它们不计为卡顿，因此卡顿率只是下限。'
Run surfaceflinger_analysis to see whether the display kept up, and record on a real device if this was an emulator.:
  运行 surfaceflinger_analysis 查看显示端是否跟得上；如果这是模拟器，请改在真机上录制。
'{0} missed the deadline of {1} of its {2} frames ({3}%), which users see as stutter.':
  '{0} 的 {#2} 帧中有 {#1} 帧错过截止时间（{#3}%），用户会感到卡顿。'
'Costliest known cause: {0}.': 已知开销最大的原因：{0}。
'{0}: the largest known part of {1} janky {2}. The worst':
  '{0}：是 {#1} 个卡顿帧中已知的最大部分。最差的帧'
frames: 帧
of a launch: （发生在启动期间）
ended {0} ms past its deadline: 超出截止时间 {#0} ms
took {0} ms: 耗时 {#0} ms
Run frame_pacing_analysis to see what its threads did.:
  运行 frame_pacing_analysis 查看它的线程做了什么。
Nothing in the trace explains {0} of the janky frames. The worst took {1} ms.:
  有 {#0} 个卡顿帧在 trace 中找不到原因。最差的耗时 {#1} ms。
A middling frame takes {0} ms, where the target allows {1}.:
  中等水平的帧耗时 {#0} ms，而目标只允许 {1}。
The app draws with Flutter. A frame's time here runs from one buffer to the next.:
  该应用使用 Flutter 绘制。这里的帧耗时按相邻缓冲区的间隔计算。
Run flutter_scrolling_analysis for its build and raster times.:
  运行 flutter_scrolling_analysis 查看构建和光栅化耗时。
A frame's time runs from one buffer to the next, and the target of {0} fps is inferred from those times.:
  帧耗时按相邻缓冲区的间隔计算，目标帧率 {#0} fps 由这些间隔推断得出。
If it should run faster, run frame_pacing_analysis with target_fps.:
  如果它本应更快，请带上 target_fps 运行 frame_pacing_analysis。
Keep onDraw() free of allocation and text layout, and invalidate only the views that changed.:
  不要在 onDraw() 中分配内存或排版文本，并且只 invalidate 有变化的 View。
Move that work off the main thread, or spread it over frames. A baseline profile speeds up code that runs for the first time.:
  把这项工作移出主线程，或分摊到多帧。基准配置文件可以加快首次运行的代码。
Give lazy items keys and content types, keep parameters stable, and read scroll state in layout or draw lambdas.:
  给 Lazy 列表项设置 key 和 contentType，保持参数稳定，并在布局或绘制 lambda 中读取滚动状态。
Flatten item layouts, give items fixed sizes, reuse view holders, and keep binding free of formatting and look-ups.:
  减少列表项的布局层级，使用固定尺寸，复用 ViewHolder，绑定时不要做格式化和查询。
Reduce overdraw, blurs, shadows and saveLayer calls, and decode images at the size they are shown.:
  减少过度绘制、模糊、阴影和 saveLayer 调用，并按显示尺寸解码图片。
Draw each new effect once before the scroll. The shader cache hides this on later runs.:
  在滑动之前先绘制每种新效果进行预热。之后的运行中，着色器缓存会掩盖这个问题。
Cache what system services return, and never call them while binding or drawing.:
  缓存系统服务的返回值，不要在绑定或绘制时调用它们。
'Do not wait for other threads in a frame: hand the main thread an immutable snapshot instead.':
  不要在帧内等待其他线程：改为把不可变的快照交给主线程。
Move file and database reads off the main thread; StrictMode finds them.:
  把文件和数据库读取移出主线程；StrictMode 可以找出这些读取。
'Allocate less for each frame and item: reuse paints, buffers and bitmaps.':
  减少每帧和每个条目的内存分配：复用 Paint、缓冲区和位图。
Keep touch and scroll listeners short, and post the rest.:
  让触摸和滚动监听器保持简短，其余工作 post 出去。
Run fewer background threads while scrolling, or lower their priority.:
  滑动时少运行后台线程，或降低它们的优先级。
'{0} of the janky frames would have been in time at the CPU''s top frequency. The largest part was "{1}".':
  若 CPU 处于最高频率，有 {#0} 个卡顿帧本可按时完成。最大的部分是 "{1}"。
The compositor {0} {1} of the frames. FrameTimeline does not blame the app for them.:
  合成器{0}了 {#1} 帧。FrameTimeline 未把它们归咎于应用。
dropped: 丢弃
was late with: 延误
Fewer and smaller translucent layers make composition cheaper. Otherwise look at the load on the device.:
  半透明图层越少越小，合成开销越低。此外可查看设备负载。
For {0} of the janky frames, the only fault is being shown earlier or later than the system predicted. Perfetto counts that as jank, but users rarely see it, and it is common on emulators.:
  有 {#0} 个卡顿帧的问题仅在于显示时间早于或晚于系统的预测。Perfetto 将其计为卡顿，但用户很少察觉，且在模拟器上很常见。
'{0} of the frames waited behind earlier ones in the buffer queue. That adds input latency but no stutter.':
  有 {#0} 帧在缓冲区队列中排在之前的帧后面等待。这会增加输入延迟，但不会造成卡顿。
It follows a late frame, and goes away with it.: 它由延迟的帧引起，解决了延迟的帧就会消失。
Nothing in the trace explains {0} of the frames that the app missed.:
  应用超时的帧中，有 {#0} 帧在 trace 中找不到原因。
They describe only Views and Compose, and the app draws to a surface of its own. Use the metrics of frame_pacing_analysis.:
  这些指标只适用于 View 和 Compose，而该应用绘制到自己的 surface。请使用 frame_pacing_analysis 的指标。
No Choreographer#doFrame slice of the main thread has a DrawFrame slice on the RenderThread. Record the atrace categories view and gfx.:
  主线程的 Choreographer#doFrame 在 RenderThread 上都没有对应的 DrawFrame。请录制 atrace 类别 view 和 gfx。
Overrun needs FrameTimeline, with valid frame ids. Record the data source android.surfaceflinger.frametimeline, on Android 12 or later.:
  计算超时量需要带有效帧 id 的 FrameTimeline。请在 Android 12 及以上版本录制数据源 android.surfaceflinger.frametimeline。
'{0}: {1} of {2} {3} janky ({4}%)': '{0}：{#2} 帧中有 {#1} 帧卡顿（{#4}%）'
', at {0} fps against a target of {1}': ，帧率 {#0} fps，目标为 {1}
'. They are the buffers that {0} queued.': 。这些帧是{0}提交的缓冲区。
Flutter's thread: Flutter 的线程
the thread: 线程
', against estimated budgets of {0} to {1} ms.': ，估算的帧预算为 {0} 至 {#1} ms。
', against an estimated budget of {0} ms.': ，估算的帧预算为 {#0} ms。
': {0} missed by the app, {1} by the compositor, {2} dropped.':
  ：应用超时 {#0} 帧，合成器超时 {#1} 帧，丢弃 {#2} 帧。
'That counts only Choreographer callbacks: no draw was recorded, so it is a lower bound.':
  这只统计了 Choreographer 回调：没有绘制记录，因此只是下限。
That leaves out the frames of its thread {0}, which were not recorded.:
  这不含其线程 {0} 的帧，那些帧未被记录。
Another {0} ({1}%) had a fault that FrameTimeline could not explain, so up to {2}% may be janky.:
  另有 {#0} 帧（{#1}%）出现 FrameTimeline 无法解释的异常，因此卡顿率最高可能达 {#2}%。
Buffer stuffing delayed {0}.: 缓冲区积压使 {#0} 帧延迟。
'{0} {1} only delayed, by buffer stuffing.': 有 {#0} 帧只是因缓冲区积压而延迟。
'Most common cause: {0}.': 最常见的原因：{0}。
That is too few frames to judge smoothness by.: 帧数太少，不足以判断流畅度。

# composite/slice_analysis.skill.yaml
'"{0}": {1} ms of its own in {2} slice{3}, on the {4} thread.':
  '"{0}"：{#2} 个切片的自身耗时共 {#1} ms，位于 {4} 线程。'
The thread has no finished slices, or is not in the trace.:
  该线程没有已结束的切片，或不在 trace 中。
No finished slice has "{0}" in its name.: 没有名称包含 "{0}" 且已结束的切片。
If that work did happen, record the atrace categories am, view, gfx and dalvik with the app in atrace_apps.:
  如果这项工作确实发生过，请录制 atrace 类别 am、view、gfx 和 dalvik，并把应用加入 atrace_apps。
The longest slice on the {0} thread of {1} is "{2}", at {3} ms. The thread spent {4} ms in slices.:
  '{1} 的 {0} 线程上最长的切片是 "{2}"，耗时 {#3} ms。该线程在切片中共花了 {#4} ms。'
'"{0}" took {1} ms, on the {2} thread of {3}.':
  '"{0}" 耗时 {#1} ms，位于 {3} 的 {2} 线程。'
'{0} slices with "{1}" in their name took {2} ms in all{3}. The longest is "{4}", at {5} ms, on the {6} thread of {7}.':
  名称包含 "{1}" 的 {#0} 个切片共耗时 {#2} ms{3}。最长的是 "{4}"，耗时 {#5} ms，位于 {7} 的 {6} 线程。
', over the whole trace': （整份 trace）

# composite/startup_analysis.skill.yaml
Launch {0} took {1} ms, which is {2} {3} start.:
  启动 {#0} 耗时 {#1} ms，{3}启动的标准衡量{2}。
slow: 偏慢
very slow: 非常慢
for a {0}: 按{0}
even for a cold: 即使按冷
'{0} is debuggable, so ART ignores its compiled code and these times overstate a release''s.':
  '{0} 是 debuggable 应用，ART 会忽略它已编译的代码，因此这些耗时高于 release 构建。'
Launch {0} was redirected through a second activity. It is timed from the first intent.:
  启动 {#0} 经另一个 Activity 中转。耗时从最初的 intent 算起。
Open the destination directly, and replace a splash activity with the SplashScreen API.:
  直接打开目标页面，并用 SplashScreen API 取代闪屏 Activity。
The first activity of launch {0} started a second by itself at {1} ms, as a splash screen does, and that was drawn at {2} ms. Initial display is the first one's, and full display counts from the first intent.:
  启动 {#0} 的首个 Activity 在 {#1} ms 时自行启动了另一个 Activity（闪屏页通常如此），后者在 {#2} ms 时完成绘制。首帧显示以前者为准，完全显示从最初的 intent 算起。
'No baseline profile applied to launch {0}, so it ran uncompiled code: {1}.':
  启动 {#0} 没有生效的基准配置文件，运行的是未编译的代码：{1}。
Ship a baseline profile that covers startup, with androidx.profileinstaller. If the app has one, have it compiled before measuring.:
  借助 androidx.profileinstaller，随应用发布覆盖启动的基准配置文件（Baseline Profile）。如果应用已带配置文件，请先让它完成编译再测量。
Run compilation_analysis.: 运行 compilation_analysis。
'{0}: {1} ms ({2}%) of launch {3}.': '{0}：在启动 {#3} 中占 {#1} ms（{#2}%）。'
binder: ~
lock: ~
Most of that time is in calls that Android itself makes, to start the activity and lay out its window. They are slower on a busy device.:
  这些时间大多花在 Android 自己为启动 Activity 和布局窗口而发起的调用上。设备繁忙时它们会更慢。
Cache what system services return, and make calls that the first frame does not need on another thread.:
  缓存系统服务的返回值，首帧不需要的调用改在其他线程发起。
Start with the calls to {0} from "{1}", {2} ms in all.:
  先从 "{1}" 对 {0} 的调用入手，它们共耗时 {#2} ms。
the main looper: 主线程 Looper
Hold the lock for less time, or keep the main thread from needing it before the first frame.:
  缩短持锁时间，或让主线程在首帧之前不需要这把锁。
The longest wait was in {0}: 最长的等待发生在 {0}
', for the thread {0}': ，等待的是线程 {0}
'. The lock was held in {0}': 。持锁位置是 {0}
Move file, database and SharedPreferences reads off the main thread; StrictMode finds them.:
  把文件、数据库和 SharedPreferences 的读取移出主线程；StrictMode 可以找出这些读取。
If the time goes into paging in code, ship a startup profile so that it lies together in the dex file.:
  如果时间花在代码的换入上，请发布启动配置文件（startup profile），让这些代码在 dex 文件中集中存放。
'Allocate less before the first frame: look for large bitmaps, buffers and parsed JSON.':
  减少首帧之前的内存分配：排查大位图、缓冲区和 JSON 解析。
Start fewer background threads before the first frame, or lower their priority.:
  首帧之前少启动后台线程，或降低它们的优先级。
The busiest other process was {0}, with {1} ms of CPU time.:
  其他进程中最忙的是 {0}，CPU 时间为 {#1} ms。
Remove the join, latch or runBlocking, and draw a placeholder until the result arrives.:
  去掉 join、latch 或 runBlocking，在结果返回之前先绘制占位内容。
The longest wait was for the thread {0}.: 最长的等待是在等线程 {0}。
The thread {0} of another process ended the longest sleep. Make the call that waits for it on a background thread.:
  最长的休眠由其他进程的线程 {0} 唤醒。把等待它的调用移到后台线程。
No thread woke it, so it slept for a set time, or until a timeout. Remove the sleep, or post what follows it with a delay.:
  没有线程唤醒它，说明它休眠了固定时长，或一直等到超时。去掉 sleep，或把后续工作改为延时 post。
Find what sleeps there, and take it off the main thread.:
  找出那里是什么在休眠，并把它移出主线程。
For {0} ms of it the render thread was in "{1}", setting up the GPU driver and the window's buffers. That is the device's cost, whatever the app draws, and far higher on emulators.:
  其中有 {#0} ms，渲染线程在 "{1}" 中初始化 GPU 驱动和窗口缓冲区。这是设备本身的开销，与应用绘制的内容无关，在模拟器上要高得多。
Keep blurs, shadows and large bitmaps out of the first frame.:
  首帧中不要使用模糊、阴影和大位图。
The render thread spent longest in "{0}", {1} ms.:
  渲染线程耗时最长的是 "{0}"，为 {#1} ms。
A profile applies. Check that it covers this launch, and generate it again if the code has changed.:
  配置文件已生效。请确认它覆盖了这次启动；如果代码有改动，请重新生成。
Ship a baseline profile that covers startup, with androidx.profileinstaller.:
  借助 androidx.profileinstaller，随应用发布覆盖启动的基准配置文件（Baseline Profile）。
Shrink the app with R8, and load features that the first screen does not need later.:
  用 R8 缩减应用，首屏不需要的功能延后加载。
Call System.loadLibrary() on first use, or on a background thread.:
  在首次使用时或在后台线程调用 System.loadLibrary()。
'Initialise libraries lazily: trim Application.onCreate(), content providers and App Startup initializers.':
  延迟初始化各个库：精简 Application.onCreate()、ContentProvider 和 App Startup 初始化器。
Leave in onCreate(), onStart() and onResume() only what the first frame shows.:
  onCreate()、onStart() 和 onResume() 中只保留首帧要显示的内容。
Flatten the first layout, put hidden parts in a ViewStub, and decode images off the main thread.:
  减少首屏布局的层级，把隐藏的部分放进 ViewStub，并在主线程之外解码图片。
'Compose less for the first frame: use lazy lists, and defer what is off screen. compose_analysis lists the composables.':
  减少首帧的组合量：使用 Lazy 列表，屏幕外的内容延后组合。compose_analysis 可以列出各个可组合函数。
The app's code had not begun, so look at the activity before it and at the load on the device.:
  此时应用的代码还未开始运行，请查看之前的 Activity 和设备负载。
Run startup_slow_reasons.: 运行 startup_slow_reasons。
'{0} {1} ms between initial and full display of launch {2}.':
  启动 {#2} 从首帧显示到完全显示之间，{0} {#1} ms。
No slice accounts for: 不属于任何切片的时间有
The main thread is waiting for its content. Start loading it earlier, or show cached content first.:
  主线程在等待内容。请提前开始加载，或先显示缓存的内容。
The main thread may be waiting for its content, or running untraced code. Record the ftrace event sched/sched_switch to tell which.:
  主线程可能在等待内容，也可能在运行没有埋点的代码。录制 ftrace 事件 sched/sched_switch 即可区分。
Compose less before the content appears. compose_analysis lists the composables.:
  减少内容出现之前的组合量。compose_analysis 可以列出各个可组合函数。
Do less before the content appears, or call reportFullyDrawn() as soon as the first screen is usable.:
  减少内容出现之前的工作，或在首屏可用时立即调用 reportFullyDrawn()。
Add trace sections (androidx.tracing) or record CPU samples to see what runs there.:
  添加 trace 区间（androidx.tracing）或录制 CPU 采样，查看那里在运行什么。
The garbage collector ran for {0} ms during launch {1}, longest as "{2}".:
  启动 {#1} 期间垃圾回收运行了 {#0} ms，最长的是 "{2}"。
'Launch {0} ran code that was not compiled ahead of time: the JIT worked for {1} ms.':
  启动 {#0} 运行了未经 AOT 编译的代码：JIT 工作了 {#1} ms。
Launch {0} has no duration. {1}: 启动 {#0} 没有耗时数据。{1}
'{0} launches, from launch {1} on, have': 从启动 {#1} 起的 {#0} 次启动
Launch {0} has: 启动 {0}
no time to initial display. {0}: 没有首帧显示耗时。{0}
no time to full display. {0}: 没有完全显示耗时。{0}
Macrobenchmark's rules give launch {0} a time that cannot be its own.:
  按 Macrobenchmark 的规则，启动 {#0} 得到的耗时不可能属于它自己。
They put initial display at {0} ms, from {1}:
  这些规则把首帧显示定在 {#0} ms，依据的是{1}
'; it came at {0} ms': ；实际为 {#0} ms
They put full display at {0} ms, from {1}: 这些规则把完全显示定在 {#0} ms，依据的是{1}
For a benchmark, record one launch, with nothing else of the app on screen.:
  做基准测试时，每份 trace 只录制单次启动，且屏幕上不要有该应用的其他内容。
The platform calls launch {0} {1}, but the app's process was still starting (bindApplication overlaps it), so it counts as cold.:
  系统把启动 {#0} 标为{1}启动，但应用进程当时仍在启动（与 bindApplication 重叠），因此按冷启动计。
Launch {0} overlaps launch {1}. They compete for the device, and the breakdown cannot tell which of them shared work was done for, so it counts in both.:
  启动 {#0} 与启动 {#1} 重叠。它们会争抢设备资源，而耗时分解无法区分共用的工作属于哪次启动，因此两边都计入。
'"{0}" never ends, and is left out of launch {1}''s totals. It covers at least {2} ms of the launch.':
  '"{0}" 始终未结束，未计入启动 {#1} 的合计。它至少覆盖了这次启动的 {#2} ms。'
Record for longer, or look for a Trace.beginSection() without its endSection().:
  请延长录制时间，或排查缺少 endSection() 的 Trace.beginSection()。
The trace has no thread states for the app, so running, IO and scheduling delay cannot be told apart.:
  trace 中没有该应用的线程状态，无法区分运行、IO 和调度延迟。
it is the target that Macrobenchmark recorded:
  它是 Macrobenchmark 录制的目标应用
it is the app that the benchmark drove: 它是基准测试操作的应用
it was in front for longest: 它在前台的时间最长
it has the longest launch: 它的启动耗时最长
it is the only app launched: 只有它被启动过
The "{0}" slice never ends. Record for longer, with the atrace categories am and wm and a larger ftrace buffer_size_kb.:
  切片 "{0}" 始终未结束。请延长录制时间，启用 atrace 类别 am 和 wm，并调大 ftrace 的 buffer_size_kb。
An unnamed app: 名称未知的应用
'{0} start': '{0}启动'
'{0} ms to initial display': 首帧显示耗时 {#0} ms
'{0} ms until the system saw it drawn': 系统判定绘制完成耗时 {#0} ms
which does not finish in this trace: 在这份 trace 中未完成
and {0} ms to full display: ，完全显示耗时 {#0} ms
'Largest part: {0} ({1}%).': 最大的部分：{0}（{#1}%）。
Macrobenchmark would report {0} ms to initial display, from {1}.:
  Macrobenchmark 会报告首帧显示耗时 {#0} ms，依据的是{1}。
It is one of {0} launches listed.: 它是所列 {#0} 次启动之一。
an unnamed app: 名称未知的应用
'No launch matches the request. The trace has: {0}.':
  没有符合条件的启动。trace 中有：{0}。
'The trace holds no app launch: it has no "launching:" or "launchingActivity#" slice. Start recording before the launch, with the atrace categories am, wm, view and gfx.':
  trace 中没有应用启动：找不到 "launching:" 或 "launchingActivity#" 切片。请在启动之前开始录制，并启用 atrace 类别 am、wm、view 和 gfx。

# composite/startup_detail.skill.yaml
In launch {0}, {1}.: 启动 {#0} 中，{1}。
No thread is seen to wake it. If it sleeps for a set time, remove the sleep, or post what follows it with a delay.:
  未见有线程唤醒它。如果它是定时休眠，请去掉 sleep，或把后续工作改为延时 post。
Nothing was recorded for {0}% of the launch.: 这次启动有 {#0}% 的时间没有任何记录。
Record the ftrace events sched/sched_switch and sched/sched_waking, with the app in atrace_apps.:
  请录制 ftrace 事件 sched/sched_switch 和 sched/sched_waking，并把应用加入 atrace_apps。
Before the app runs: 应用运行之前
Application and providers: Application 与 ContentProvider
Activity creation: 创建 Activity
Activity resume: 恢复 Activity
First frame: 首帧
Not recorded: 未记录
'{0}: launch {1}, a {2}, took {3} ms': '{0}：启动 {#1}（{2}）耗时 {#3} ms'
start of unknown type: 启动类型未知
'({0} ms to initial display)': （首帧显示耗时 {#0} ms）
', which is slow.': ，偏慢。
', which is not slow.': ，不算慢。

# composite/startup_slow_reasons.skill.yaml
Launch {0} could not be checked for {1}.: 启动 {#0} 无法检查以下项目：{1}。
Record {0}.: 请录制 {0}。
'Launch {0} of {1}: {2}': '{1} 的启动 {#0}：{2}'
', {0}% of the launch': ，占启动的 {#0}%
Launch {0} of {1} is slow, at {2} ms, but none of the known causes that could be checked shows.:
  '{1} 的启动 {#0} 偏慢，耗时 {#2} ms，但可检查的已知原因均未出现。'
Run startup_detail with startup_id {0} to see where its time went.:
  以 startup_id {#0} 运行 startup_detail，查看时间花在了哪里。
'{0}: the {1} took {2} ms, which is {3}.': '{0}：{1}耗时 {#2} ms，{3}。'
not slow: 不算慢
The trace has data for only {0} of the 24 known causes, which is too few to judge by. Record {1}.:
  24 个已知原因中，trace 只有 {#0} 个的数据，不足以作出判断。请录制 {1}。
Of the 24 known causes,: 24 个已知原因
The trace has data for {0} of the 24 known causes. Of those,:
  24 个已知原因中，trace 有 {#0} 个的数据。这些原因
'one shows:': 中出现了一个：
'{0} show:': 中出现了 {#0} 个：
none shows.: 均未出现。
It is the longest of {0} launches.: 它是 {#0} 次启动中最长的。

# composite/surfaceflinger_analysis.skill.yaml
Without FrameTimeline, misses come from SurfaceFlinger's own counter, which does not say whose fault they were.:
  没有 FrameTimeline，丢帧数来自 SurfaceFlinger 自己的计数器，它不区分责任方。
SurfaceFlinger missed {0} of {1} frames because {2}.:
  SurfaceFlinger 在 {#1} 帧中错过了 {#0} 帧，原因是{2}。
'Largest part of its slow passes: {0}.': 较慢的合成过程中最大的部分：{0}。
SurfaceFlinger found the previous frame not yet on screen {0} times in {1} frames.:
  在 {#1} 帧中，SurfaceFlinger 有 {#0} 次发现上一帧尚未上屏。
Record the atrace category gfx and the data source android.surfaceflinger.frametimeline to see why.:
  要查明原因，请录制 atrace 类别 gfx 和数据源 android.surfaceflinger.frametimeline。
'Its own passes are short, so look at the GPU and the display: run gpu_analysis.':
  它自身的合成过程很短，应排查 GPU 和显示端：运行 gpu_analysis。
'Its own passes are long: show fewer layers, and look at the load on the device.':
  它自身的合成过程很长：减少图层，并查看设备负载。
The GPU composed {0}% of the frames, which takes GPU time from apps.:
  '{#0}% 的帧由 GPU 合成，这会占用应用的 GPU 时间。'
Find the layers marked CLIENT in "adb shell dumpsys SurfaceFlinger". On an emulator, all are.:
  在 "adb shell dumpsys SurfaceFlinger" 中找出标为 CLIENT 的图层。模拟器上所有图层都是如此。
SurfaceFlinger composes no frame between start_ts and end_ts.:
  start_ts 与 end_ts 之间 SurfaceFlinger 没有合成任何帧。
The trace holds no frames of SurfaceFlinger. Record the data source android.surfaceflinger.frametimeline (Android 12 and later) and the atrace category gfx.:
  trace 中没有 SurfaceFlinger 的帧。请录制数据源 android.surfaceflinger.frametimeline（Android 12 及以上）和 atrace 类别 gfx。
its main thread ran past the deadline: 其主线程超过了截止时间
Show fewer layers and send fewer transactions a frame. If the thread waits for a CPU, look at the load on the device.:
  减少图层和每帧的事务数。如果该线程在等待 CPU，请查看设备负载。
GPU composition ran past the deadline: GPU 合成超过了截止时间
'Let the hardware composer take the layers: use fewer of them, and avoid blurs, rounded corners and translucency on windows.':
  让硬件合成器接管图层：减少图层数量，窗口避免使用模糊、圆角和半透明。
the display showed them late: 显示端上屏过晚
SurfaceFlinger was in time, so the app cannot help. Check for refresh rate switches, and report it to the device's vendor.:
  SurfaceFlinger 按时完成了，应用对此无能为力。请检查是否有刷新率切换，并反馈给设备厂商。
it woke at the wrong time: 它被唤醒的时机不对
Look for real-time threads or interrupts that delay SurfaceFlinger's main thread.:
  排查是否有实时线程或中断拖慢了 SurfaceFlinger 的主线程。
they were dropped: 这些帧被丢弃
Look at the load on the device at those times.: 查看这些时刻的设备负载。
SurfaceFlinger composed {0} frames; its misses were not recorded.:
  SurfaceFlinger 合成了 {#0} 帧；未记录它错过的帧。
SurfaceFlinger missed {0} of {1} frames ({2}%):
  SurfaceFlinger 在 {#1} 帧中错过了 {#0} 帧（{#2}%）
', most often because {0}': ，最常见的原因是{0}
'Of {0} displays, {1} missed most: {2} of {3}.':
  '{#0} 个显示屏中，{1} 错过的最多：{#3} 帧中有 {#2} 帧。'
The GPU composed {0}% of the frames.: '{#0}% 的帧由 GPU 合成。'
Composite P95 {0} ms.: 合成耗时 P95 {#0} ms。

# composite/suspend_wakeup_analysis.skill.yaml
The device stayed awake for {0} s of the {1} s that its screen was off.:
  灭屏的 {#1} s 中，设备有 {#0} s 保持唤醒。
A USB cable prevents suspend, so record unplugged. Otherwise start with the wake lock held longest.:
  连着 USB 线时设备不会休眠，请拔线后录制。否则先从持有最久的唤醒锁入手。
The {0} wake lock {1} was held for {2} s with the screen off.:
  灭屏期间，唤醒锁 {1}（{0}）被持有了 {#2} s。
Acquire wake locks with a timeout and release them in a finally block, or let WorkManager hold them. PowerManagerService.WakeLocks stands for those of all apps.:
  获取唤醒锁时设置超时，并在 finally 块中释放，或交给 WorkManager 持有。PowerManagerService.WakeLocks 代表所有应用的唤醒锁。
'{0} woke the device {1} times, {2} a minute.':
  '{0} 唤醒了设备 {#1} 次，每分钟 {#2} 次。'
For alarms (rtc), use inexact ones or WorkManager. For Wi-Fi and the modem, close idle connections and lengthen keep-alives.:
  闹钟（rtc）请改用非精确闹钟或 WorkManager。Wi-Fi 和调制解调器则应关闭空闲连接，并延长保活间隔。
'{0} aborted {1} attempts to suspend, each of which froze and thawed every process for nothing.':
  '{0} 中止了 {#1} 次休眠尝试，每次都白白冻结又解冻了所有进程。'
Find what keeps activating that wake-up source, and have it hold one lock across its burst of work.:
  找出是什么在反复激活该唤醒源，让它在整段工作期间持续持有同一把锁。
The trace shows no suspend, wake-up or wake lock. Record the ftrace events power/suspend_resume, power/wakeup_source_activate and power/wakeup_source_deactivate and the atrace category power, with the screen off and USB unplugged.:
  trace 中没有休眠、唤醒或唤醒锁。请在灭屏并拔掉 USB 的状态下，录制 ftrace 事件 power/suspend_resume、power/wakeup_source_activate、power/wakeup_source_deactivate 和 atrace 类别 power。
The device did not suspend in {0}.: 设备在 {0} 内没有休眠。
The device was suspended for {0}% of {1}, in {2} {3}.:
  设备在 {1} 内有 {#0}% 的时间处于休眠，共 {#2} 段。
'Wake-ups: {0}, aborted suspends: {1}, most often from {2}.':
  唤醒 {#0} 次，休眠中止 {#1} 次，最常见的来源是 {2}。
With the screen off, the wake lock {0} was held longest, for {1}.:
  灭屏期间持有最久的唤醒锁是 {0}，持续 {1}。
The wake lock {0} was held for {1}.: 唤醒锁 {0} 被持有了 {1}。
No wake-up or wake lock lies in the range.: 该范围内没有唤醒或唤醒锁。

# composite/thermal_throttling.skill.yaml
While the device was hot, the cluster of CPU {0} was capped {1}% of the time, down to {2} of {3} MHz.:
  设备发热期间，CPU {#0} 所在的簇有 {#1}% 的时间被限频，最低降至 {#2} / {#3} MHz。
'{0} ran for {1} ms meanwhile.': 其间 {0} 运行了 {#1} ms。
Shed load before the cap comes, by watching PowerManager.getThermalHeadroom() and lowering the frame rate or quality.:
  监测 PowerManager.getThermalHeadroom()，在被限频之前降低帧率或画质以减轻负载。
Do not compare these timings with a cool device's. Let it cool between benchmark runs.:
  不要把这些耗时与未发热设备的数据对比。各轮基准测试之间应让设备冷却。
The cluster of CPU {0} was capped {1}% of the time, down to {2} of {3} MHz, and nothing in the trace shows heat as the cause.:
  CPU {#0} 所在的簇有 {#1}% 的时间被限频，最低降至 {#2} / {#3} MHz，而 trace 中没有迹象表明是发热所致。
Check for battery saver, a screen that is off, sustained performance mode or locked clocks.:
  检查是否处于省电模式、灭屏、持续性能模式或锁频状态。
'{0} reached {1} °C. Devices typically throttle from {2} °C on a {3} sensor.':
  '{0} 达到 {#1} °C。对于 {3} 传感器，设备通常从 {#2} °C 起开始降频。'
Run power_consumption_overview to find what makes the heat. Charging and a case add to it.:
  运行 power_consumption_overview 找出发热来源。充电和保护壳也会加剧发热。
The kernel held the cooling device {0} at up to state {1} for {2} s, which slows what it controls.:
  内核让散热设备 {0} 工作了 {#2} s，最高达状态 {1}，这会拖慢它所控制的部件。
Lower the sustained load on that part, and let the device cool before measuring.:
  降低该部件的持续负载，并等设备冷却后再测量。
The trace has no temperatures or frequency limits in this range. Record the ftrace events thermal/thermal_temperature, thermal/cdev_update, power/cpu_frequency_limits and power/cpu_frequency.:
  该范围内没有温度或频率上限数据。请录制 ftrace 事件 thermal/thermal_temperature、thermal/cdev_update、power/cpu_frequency_limits 和 power/cpu_frequency。
The hottest zone, {0}, reached {1} °C.: 温度最高的温区是 {0}，达到 {#1} °C。
A CPU was capped {0}% of the time, at worst to {1}% of its top frequency.:
  CPU 有 {#0}% 的时间被限频，最低降至最高频率的 {#1}%。
No CPU was capped.: 没有 CPU 被限频。
The trace shows no frequency limit.: trace 中没有频率上限记录。
The cooling device {0} was engaged for {1} s.: 散热设备 {0} 工作了 {#1} s。

# composite/trace_section.skill.yaml
'"{0}" ran {1} time{2}, for {3} ms in all.': '"{0}" 运行了 {#1} 次，共 {#3} ms。'
No slice{0} matches "{1}". A renamed section looks just like one that takes no time.:
  没有与 "{1}" 匹配的切片{0}。区间改名后，看起来与不耗时无异。
Check the section name and the package, and record with the app in atrace_apps.:
  请检查区间名和包名，录制时把应用加入 atrace_apps。
'{0} matching slices never end and are left out of the totals. The longest had run for at least {1} ms when the trace ended.':
  有 {#0} 个匹配的切片始终未结束，未计入合计。trace 结束时，最长的已运行至少 {#1} ms。
No process wrote a slice. Record with the app in atrace_apps.:
  没有进程写入切片。录制时请把应用加入 atrace_apps。
'{0} wrote no slice at all. Record with it in atrace_apps, while it is at work.':
  '{0} 没有写入任何切片。请把它加入 atrace_apps，并在它工作时录制。'

# deep/callstack_analysis.skill.yaml
'{0} samples of {1}, which do not show hot code. {2}% are on the thread {3} of {4}.':
  '{#0} 个 {1} 采样，它们不能反映热点代码。{#2}% 位于 {4} 的线程 {3}。'
'{0} samples. {1}% are in {2}': 共 {#0} 个采样。{#1}% 位于 {2}
', and {0}% on the thread {1} of {2}.': ，{#0}% 位于 {2} 的线程 {1}。
With only {0} samples, the shares are rough.: 只有 {#0} 个采样，占比较为粗略。
Record for longer, or at a higher frequency.: 请延长录制时间，或提高采样频率。
The samples were taken on {0}, so they count those events and not CPU time.:
  采样基于 {0}，因此统计的是这些事件，而不是 CPU 时间。
Sample on cpu-clock or cpu-cycles to find hot code.:
  要找热点代码，请基于 cpu-clock 或 cpu-cycles 采样。
'{0}% of the samples are in code with no symbols, and are grouped by file.':
  '{#0}% 的采样位于没有符号的代码中，已按文件归类。'
Symbolize the trace with traceconv, or convert perf.data with simpleperf report-sample --protobuf --show-callchain.:
  用 traceconv 对 trace 做符号化，或用 simpleperf report-sample --protobuf --show-callchain 转换 perf.data。
'{0} samples have no call stack and are left out.': 有 {#0} 个采样没有调用栈，未被计入。
Mark the app profileable, and lower the frequency so that the unwinder keeps up.:
  把应用标记为 profileable，并降低采样频率，让栈回溯跟得上。
'{0}% of the samples are in {1} itself ({2}).': '{#0}% 的采样位于 {1} 自身（{2}）。'
Call it less often, or make it cheaper. The flame graph shows its callers.:
  减少对它的调用，或降低其开销。火焰图显示了它的调用方。
Add symbols for that file to see which function it is.:
  为该文件补充符号，即可看到具体函数。
'{0}% of the samples are in ART''s interpreter.': '{#0}% 的采样位于 ART 解释器中。'
Profile a release build, and ship a baseline profile that covers this use.:
  请剖析 release 构建，并发布覆盖该使用场景的基准配置文件。
'{0}% of the samples are in the garbage collector.': '{#0}% 的采样位于垃圾回收器中。'
Allocate less. A Java heap profile shows where.:
  减少内存分配。Java 堆剖析可以显示分配位置。
'{0}% of the samples are in the kernel.': '{#0}% 的采样位于内核中。'
Look at the callers for many small system calls or for page faults.:
  查看调用方，排查大量细碎的系统调用或缺页。
None of the trace's {0} samples passes the filters.:
  trace 的 {#0} 个采样都不符合过滤条件。
The trace holds no call stacks in {0}.: trace 中没有 {0} 的调用栈。
The trace holds no CPU samples with call stacks. Record the data source linux.perf with callstack_sampling, or run simpleperf record -g, on a profileable app.:
  trace 中没有带调用栈的 CPU 采样。请对 profileable 应用录制数据源 linux.perf 并启用 callstack_sampling，或运行 simpleperf record -g。
an unknown process: 未知进程

# deep/cpu_profiling.skill.yaml
'{0} CPUs were {1}% busy over {2} ms': '{#2} ms 内，{#0} 个 CPU 的利用率为 {#1}%'
', at {0} MHz on average': ，平均频率 {#0} MHz
'. The longest wait for one was {0} ms': 。等待 CPU 最长 {#0} ms
The trace has no CPU frequencies.: trace 中没有 CPU 频率。
Record the ftrace event power/cpu_frequency and linux.sys_stats cpufreq_period_ms. Emulators have none.:
  请录制 ftrace 事件 power/cpu_frequency 和 linux.sys_stats 的 cpufreq_period_ms。模拟器没有这些数据。
The trace has no idle states.: trace 中没有空闲状态数据。
Record the ftrace event power/cpu_idle.: 请录制 ftrace 事件 power/cpu_idle。
The CPUs were {0}% busy, and one wait for them in twenty took {1} ms or more.:
  CPU 利用率达 {#0}%，等待 CPU 时间的 P95 为 {#1} ms。
Run less at once. cpu_analysis lists the processes that used them.:
  减少同时运行的任务。cpu_analysis 可以列出占用 CPU 的进程。
The {0} of {1} was ready but had no CPU for {2} ms at once, and {3} ms in all.:
  '{1} 的 {0} 已就绪却得不到 CPU，单次最长 {#2} ms，共 {#3} ms。'
main thread: 主线程
RenderThread: ~
If the app was in front, run fewer background threads or lower their priority.:
  如果应用当时在前台，请少运行后台线程，或降低它们的优先级。
CPU {0} was {1}% busy, yet ran at {2} of its {3} MHz.:
  CPU {#0} 的利用率达 {#1}%，频率却只有 {#2} / {#3} MHz。
Check for heat and battery saver. When benchmarking, lock the clocks.:
  检查发热和省电模式。做基准测试时请锁定频率。
CPU {0} was mostly idle, but woke after {1} ms on average, too soon for a deep idle state to save power.:
  CPU {#0} 大部分时间空闲，但平均 {#1} ms 就被唤醒，来不及靠深度空闲状态省电。
Look for polling loops and short timers, and batch their work.:
  排查轮询循环和短周期定时器，并合并它们的工作。
The window holds none of the trace's scheduling data.: 该时间窗口内没有调度数据。
The trace holds no scheduling data. Record the ftrace events sched/sched_switch, sched/sched_waking, power/cpu_frequency and power/cpu_idle.:
  trace 中没有调度数据。请录制 ftrace 事件 sched/sched_switch、sched/sched_waking、power/cpu_frequency 和 power/cpu_idle。

# deep/method_trace_analysis.skill.yaml
The main thread was busy for {0} ms. Its hottest method, {1}, took {2} ms by itself.:
  主线程忙碌了 {#0} ms。其中最热的方法是 {1}，自身耗时 {#2} ms。
Over all threads it is {0}, with {1} ms, mostly on {2}.:
  所有线程中最热的是 {0}，耗时 {#1} ms，主要在 {2} 上。
The hottest method, {0}, took {1} of {2} ms by itself, mostly on {3}.:
  最热的方法是 {0}，自身耗时 {#1} / {#2} ms，主要在 {3} 上。
A stack reached 512 calls, the most that the engine keeps. Deeper calls are missing, and the times of their callers may be too short.:
  有调用栈达到了引擎保留的上限 512 层。更深的调用已缺失，其调用方的耗时可能偏短。
'{0}% of the main thread''s time, {1} ms, is in {2} itself.':
  主线程 {#0}% 的时间（{#1} ms）花在 {2} 自身。
That is time in calls to other processes. Make fewer of them. The flame graph shows the callers.:
  这是调用其他进程所花的时间。请减少这类调用。火焰图显示了调用方。
One call of {0} held the main thread for {1} ms.:
  '{0} 的单次调用占用主线程 {#1} ms。'
Move its work to another thread, or split it. The flame graph shows what it calls.:
  把它的工作移到其他线程，或加以拆分。火焰图显示了它调用的内容。
The main thread waited {0} ms in {1}: 主线程在 {1} 中等待了 {#0} ms
', under {0}': ，上层调用为 {0}
Wait on another thread, and post the result to the main thread.:
  改在其他线程等待，再把结果 post 到主线程。
'{0}% of all threads'' time, {1} ms, is in {2} itself, mostly on the thread {3}.':
  所有线程 {#0}% 的时间（{#1} ms）花在 {2} 自身，主要在线程 {3} 上。
If that is a native method, it may only be waiting. CPU samples from simpleperf tell work from waiting.:
  如果它是 native 方法，可能只是在等待。simpleperf 的 CPU 采样可以区分工作和等待。
Times are by the wall clock, so they include blocking and the cost of tracing. {0} ms in which threads were idle, or other threads than the main one waited, are left out.:
  耗时按墙上时钟计算，因此包含阻塞和跟踪本身的开销。线程空闲或非主线程等待的 {#0} ms 未被计入。
Tracing every call makes small methods look far slower than they are. For true shares, record with sampling.:
  跟踪每次调用会让小方法显得比实际慢得多。要得到真实占比，请用采样方式录制。
The chosen threads only waited.: 所选线程都只在等待。
No time in a method passes the filters.: 没有符合过滤条件的方法耗时。
The file is no method trace. Record one with Debug.startMethodTracingSampling, with am profile start, or with the profiler of Android Studio.:
  该文件不是方法跟踪文件。请用 Debug.startMethodTracingSampling、am profile start 或 Android Studio 的 Profiler 录制。
the app: 该应用

# fragments/chosen_frames.sql
only system processes draw, and it draws most: 只有系统进程在绘制，而它绘制得最多

# fragments/chosen_slices.sql
no process: 未知进程

# fragments/chosen_taps.sql
'No tap matches the request. The trace has taps in: {0}.':
  没有符合条件的点击。trace 中有点击的应用：{0}。
The trace has input events, but no tap or key press among them. For drags, use scroll_session_analysis.:
  trace 中有输入事件，但其中没有点击或按键。拖动请使用 scroll_session_analysis。
The trace holds no input events. Record the atrace categories input, view and gfx while tapping, with the app in atrace_apps.:
  trace 中没有输入事件。请在点击时录制 atrace 类别 input、view 和 gfx，并把应用加入 atrace_apps。

# fragments/no_frames.sql
'The trace holds no frames of any app, but by its own count SurfaceFlinger missed {0} of {1}: run surfaceflinger_analysis.':
  trace 中没有任何应用的帧，但按 SurfaceFlinger 自己的统计，它在 {#1} 帧中错过了 {#0} 帧：请运行 surfaceflinger_analysis。
The trace holds no frames.: trace 中没有帧。
Record the data source android.surfaceflinger.frametimeline (Android 12 and later) and the atrace categories gfx and view, with the app in atrace_apps.:
  请录制数据源 android.surfaceflinger.frametimeline（Android 12 及以上）以及 atrace 类别 gfx 和 view，并把应用加入 atrace_apps。
'No frames belong to {0}. These processes draw: {1}.':
  没有属于 {0} 的帧。有绘制的进程：{1}。
No frame of the app begins between start_ts and end_ts.:
  该应用没有帧开始于 start_ts 与 end_ts 之间。

# fragments/rated_launches.sql
The launch does not finish in this trace. Record for longer, with the atrace categories am and wm.:
  这次启动在 trace 中未完成。请延长录制时间，并启用 atrace 类别 am 和 wm。
The trace holds no app launch. Start recording before the launch, with the atrace categories am, wm, view, gfx and dalvik.:
  trace 中没有应用启动。请在启动之前开始录制，并启用 atrace 类别 am、wm、view、gfx 和 dalvik。

# fragments/requested_anrs.sql
ANRs were not recorded. Record the atrace category am on Android 14 or later, or else the data source android.log.:
  未记录 ANR。请在 Android 14 及以上版本录制 atrace 类别 am，或改录数据源 android.log。

# fragments/requested_binder_calls.sql
Binder calls were not recorded. Record the atrace categories binder_driver and aidl.:
  未记录 binder 调用。请录制 atrace 类别 binder_driver 和 aidl。
Some binder calls come from threads of no known process, and may be those of {0}. Record linux.process_stats with scan_all_processes_on_start.:
  部分 binder 调用来自所属进程未知的线程，可能属于 {0}。请录制 linux.process_stats 并启用 scan_all_processes_on_start。

# fragments/requested_scope.sql
start_ts and end_ts select no part of the trace, which runs from {0} to {1}.:
  start_ts 和 end_ts 没有选中 trace 的任何部分，trace 的范围是 {0} 至 {1}。
No process of {0} is in the trace. Check the name, and record linux.process_stats with scan_all_processes_on_start.:
  trace 中没有 {0} 的进程。请检查名称，并录制 linux.process_stats、启用 scan_all_processes_on_start。
All processes: 所有进程

# fragments/scroll_sessions.sql
Prediction Error: ~

# fragments/silent_app.sql
'{0} wrote no slice': '{0} 没有写入切片'
No app wrote a slice: 没有应用写入切片
'{0}, so the trace does not show what the runtime did there. Record the atrace category dalvik, with the app in atrace_apps, while the app is at work.':
  '{0}，因此 trace 无法显示运行时在其中做了什么。请把应用加入 atrace_apps，并在应用工作时录制 atrace 类别 dalvik。'

# fragments/thermal_limits.sql
Cooling Device: ~

# sql/anrs.sql
'{0} of {1}': '{1} 的 {0}'
Do no IO, binder calls or long work while holding a lock that the main thread needs.:
  持有主线程需要的锁时，不要做 IO、binder 调用或耗时工作。
Make the call on another thread, or cache its result. binder_detail shows why the server was slow.:
  改在其他线程发起该调用，或缓存其结果。binder_detail 可以说明服务端为什么慢。
Move file, database and SharedPreferences access off the main thread; StrictMode finds it.:
  把文件、数据库和 SharedPreferences 的访问移出主线程；StrictMode 可以找出这些访问。
The thread was ready and got no CPU. Cut background work or lower its priority, and check the load on the device.:
  线程已就绪却得不到 CPU。请减少后台工作或降低其优先级，并检查设备负载。
The heap is nearly full. Run gc_analysis, and look for a leak in a heap dump with java_heap_analysis.:
  堆已接近占满。请运行 gc_analysis，并用 java_heap_analysis 在堆转储中排查泄漏。
Remove the sleep, join, latch, Future.get() or runBlocking from the main thread, and use a callback.:
  去掉主线程上的 sleep、join、latch、Future.get() 或 runBlocking，改用回调。
'Look at the RenderThread and the GPU: a stuck fence or a slow shader holds the main thread up.':
  排查 RenderThread 和 GPU：卡住的 fence 或缓慢的着色器会拖住主线程。
'The thread slept outside any slice: in untraced code, or idle while the answer was due from elsewhere, such as a goAsync() never finished or a window never shown. Read the ANR''s stack dump.':
  线程在所有切片之外休眠：要么处于没有埋点的代码中，要么处于空闲而响应本应来自别处，例如 goAsync() 始终未结束，或窗口始终未显示。请查看该 ANR 的堆栈转储。
Record CPU samples or add trace sections to see what ran, then move it to a background thread.:
  录制 CPU 采样或添加 trace 区间，查明运行了什么，再把它移到后台线程。

# sql/apps.sql
TX -: ~
pid {0}: ~
it was in use, and no other app was in front: 它当时正在使用中，且前台没有其他应用
it draws the most frames, system processes aside: 除系统进程外，它绘制的帧最多

# sql/attribution.sql
Waiting for a CPU: 等待 CPU
Disk IO: 磁盘 IO
Blocked in the kernel: 阻塞在内核中
Binder calls: Binder 调用
Lock contention: 锁竞争
Garbage collection: 垃圾回收
Waiting for the render thread: 等待渲染线程
Waiting for another app thread: 等待应用的其他线程
Asleep inside a slice: 在切片内休眠
Waiting for a buffer or the GPU: 等待缓冲区或 GPU
Idle between messages: 消息之间的空闲
System work before the app runs: 应用运行前的系统工作
Putting the first frame on screen: 首帧上屏
Process start: 进程启动
Loading and verifying classes: 类加载与校验
Opening dex files: 打开 dex 文件
Loading native libraries: 加载 native 库
Inflating layouts: 加载布局
Loading resources: 加载资源
Jetpack Compose: ~
Creating and binding list items: 创建和绑定列表项
Handling input: 处理输入
Animation callbacks: 动画回调
Measure and layout: 测量与布局
Recording draw commands: 录制绘制命令
Other work in the frame: 帧内的其他工作
Compiling shaders: 编译着色器
Decoding and uploading images: 解码和上传图片
Other traced code: 其他有埋点的代码
Running outside any slice: 在切片之外运行

# sql/binder_calls.sql
the process of tid {0}: tid {0} 所在的进程

# sql/compilation.sql
ART ignores the compiled code of a debuggable app:
  ART 会忽略 debuggable 应用已编译的代码
and the reason {0}: ，编译原因为 {0}
ART opened the app's code with the compiler filter {0}:
  ART 打开应用代码时的编译过滤器为 {0}
the app's odex file of {0} MB holds next to no code, against {1} MB of bytecode:
  应用的 odex 文件只有 {#0} MB，几乎不含代码，而字节码有 {#1} MB
ART loaded {0} MB of compiled code with an app image, which only compiling by a profile makes:
  ART 加载了 {#0} MB 已编译代码和应用映像，而只有按配置文件编译才会生成应用映像
ART loaded {0} MB of compiled code, and no app image:
  ART 加载了 {#0} MB 已编译代码，没有应用映像
ART loaded an app image, but before Android 12 even an empty profile leaves one:
  ART 加载了应用映像，但在 Android 12 之前，空的配置文件也会生成应用映像
ART loaded no app image, and the JIT had to compile the app's own methods:
  ART 没有加载应用映像，且应用自身的方法要靠 JIT 编译
ART loaded no app image, as for code that is compiled either in full or not at all:
  ART 没有加载应用映像，代码全量编译或完全未编译时都是如此

# sql/composables.sql
'<no name provided>': ~

# sql/critical_path.sql
monitor contention in {0}: '{0} 中的 monitor 锁竞争'
'(before the app runs)': （应用运行之前）
'(no slice)': （无切片）
'{0}on {1}': ~
a lock held by {0}: '{0} 持有的锁'

# sql/explain.sql
Run fewer background threads at that moment, or lower their priority.:
  在那个时刻少运行后台线程，或降低它们的优先级。
io uninterruptible: ~
Move file, database and SharedPreferences access off this thread; StrictMode finds it.:
  把文件、数据库和 SharedPreferences 的访问移出该线程；StrictMode 可以找出这些访问。
Cache what system services return, or call them from a background thread.:
  缓存系统服务的返回值，或改在后台线程调用。
Hold the lock for less time, or hand this thread an immutable snapshot instead.:
  缩短持锁时间，或改为把不可变的快照交给该线程。
'Allocate less at that moment: reuse bitmaps, buffers and paints.':
  减少那个时刻的内存分配：复用位图、缓冲区和 Paint。
sleep thread_wait: ~
Remove the sleep, join, latch or runBlocking, and show a placeholder until the result arrives.:
  去掉 sleep、join、latch 或 runBlocking，在结果返回之前先显示占位内容。
render_wait render gpu_fence draw: ~
Reduce overdraw, blurs, shadows and saveLayer calls.:
  减少过度绘制、模糊、阴影和 saveLayer 调用。
Draw each new effect once ahead of time. The shader cache hides this on later runs.:
  提前绘制每种新效果进行预热。之后的运行中，着色器缓存会掩盖这个问题。
Decode images off the main thread at the size they are shown, and call Bitmap.prepareToDraw().:
  在主线程之外按显示尺寸解码图片，并调用 Bitmap.prepareToDraw()。
Check that the previous activity returns quickly from onPause(), and that the device is not busy.:
  确认之前的 Activity 能很快从 onPause() 返回，且设备并不繁忙。
Forking is the system's cost. If it is long, look for memory pressure on the device.:
  fork 是系统的开销。如果耗时很长，请排查设备的内存压力。
activity_start activity_resume: ~
class_loading dex_loading: ~
Ship a baseline profile that covers this journey, and shrink the app with R8.:
  随应用发布覆盖这条使用路径的基准配置文件，并用 R8 缩减应用。
inflate resources layout: ~
Flatten the layout, and put hidden parts in a ViewStub.:
  减少布局层级，把隐藏的部分放进 ViewStub。
'Compose less at once: keep parameters stable, give lazy items keys, and defer what is off screen.':
  减少单次的组合量：保持参数稳定，给 Lazy 列表项设置 key，屏幕外的内容延后组合。
Reuse view holders, and keep binding free of formatting and look-ups.:
  复用 ViewHolder，绑定时不要做格式化和查询。
Let the listener only change what is shown, and run the rest on a background thread.:
  监听器只负责更新显示内容，其余工作放到后台线程。
Animate translation, scale and alpha, which need no layout, and keep update listeners short.:
  对无需重新布局的平移、缩放和透明度做动画，并让更新监听器保持简短。
app_code frame: ~
Move that work to a background thread, or split it across frames.:
  把这项工作移到后台线程，或拆分到多帧。

# sql/frame_stacks.sql
'(GPU work after the draw)': （绘制之后的 GPU 工作）

# sql/java_heap.sql
'({0} more)': （另有 {#0} 个）
static {0}: ~
a destroyed Service: 已销毁的 Service
a destroyed Activity: 已销毁的 Activity
an object that LeakCanary expected to be collected:
  LeakCanary 认为应被回收的对象

# sql/launch_benchmark.sql
a frame of a later launch: 之后某次启动的帧
a frame that another process of the app's name drew, such as another user's copy:
  同名的其他进程（例如其他用户的应用副本）绘制的帧
a frame that was drawn before the activity resumed: Activity 恢复之前绘制的帧
a reportFullyDrawn() from before the launch: 启动之前的 reportFullyDrawn()
the reportFullyDrawn() of a later launch: 之后某次启动的 reportFullyDrawn()
a report or frame of another process of the app's name, such as another user's copy:
  同名的其他进程（例如其他用户的应用副本）的上报或帧
a frame from before the activity's first: Activity 首帧之前的帧

# sql/launch_checks.sql
The app is debuggable: 应用是 debuggable 的
'Measure a release build that is marked profileable: ART ignores the compiled code of a debuggable one.':
  请改测标记为 profileable 的 release 构建：ART 会忽略 debuggable 应用已编译的代码。
No baseline or cloud profile: 没有基准配置文件或云端配置文件
Code ran from the APK, uncompiled: 代码未经编译，直接从 APK 运行
Let the install finish optimising before measuring, or run "adb shell cmd package compile -m speed-profile".:
  等安装后的优化完成再测量，或运行 "adb shell cmd package compile -m speed-profile"。
The device was being unlocked: 设备正在解锁
Unlock the device and let it settle before measuring.: 先解锁设备，等它稳定下来再测量。
Another launch ran at the same time: 同时有其他启动在进行
Measure one launch at a time, and do not start other activities while starting.:
  每次只测量单个启动，启动期间不要打开其他 Activity。
dex2oat was compiling: dex2oat 正在编译
Wait for installs and background optimisation to end before measuring.:
  等安装和后台优化结束后再测量。
installd was running: installd 正在运行
Wait for installs and updates to end before measuring.: 等安装和更新结束后再测量。
The main thread waited for a CPU: 主线程等待 CPU
CPU contention with another process: 与其他进程争抢 CPU
Find out why that process is busy; the launch itself may be what wakes it.:
  查明该进程为什么繁忙；唤醒它的可能正是这次启动。
The main thread slept: 主线程休眠
Remove the sleep, join, latch or runBlocking. startup_detail shows what it waited for.:
  去掉 sleep、join、latch 或 runBlocking。startup_detail 可以显示它在等什么。
The main thread was blocked on IO: 主线程阻塞在 IO 上
Shrink the app with R8, and load dynamic features after the first frame.:
  用 R8 缩减应用，动态功能模块在首帧之后再加载。
View inflation: 加载布局
Flatten the first layout, and put hidden parts in a ViewStub.:
  减少首屏布局的层级，把隐藏的部分放进 ViewStub。
Shrink resources, and create fewer contexts with a configuration of their own.:
  缩减资源，并少创建带独立 Configuration 的 Context。
Verifying classes: 校验类
Let the app be verified at install, and keep calls to newer APIs in classes of their own.:
  让应用在安装时完成校验，并把对较新 API 的调用放进单独的类。
The JIT compiler ran: JIT 编译器在运行
Ship a baseline profile that covers startup.: 随应用发布覆盖启动的基准配置文件。
Methods compiled by the JIT: 由 JIT 编译的方法
Add those methods to the baseline profile.: 把这些方法加入基准配置文件。
Lock contention on the main thread: 主线程上的锁竞争
Keep background threads from loading classes or holding locks that the main thread needs.:
  不要让后台线程加载主线程需要的类，或持有主线程需要的锁。
Monitor contention on the main thread: 主线程上的 monitor 锁竞争
Hold synchronized blocks for less time, or keep the main thread out of them before the first frame.:
  缩短 synchronized 块的持有时间，或让主线程在首帧之前不进入这些块。
A binder call blocked the main thread: binder 调用阻塞了主线程
Broadcasts dispatched: 分发的广播
Send no broadcasts while starting. If others send them, measure once the device has settled.:
  启动期间不要发送广播。如果是其他应用发送的，请等设备稳定后再测量。
Broadcasts received: 接收的广播
Register receivers after the first frame. If other apps receive them, measure once the device has settled.:
  在首帧之后再注册接收器。如果是其他应用在接收，请等设备稳定后再测量。
the data source android.packages_list: 数据源 android.packages_list
a cold start on Android 12 or later, with the atrace category dalvik:
  Android 12 及以上版本的冷启动（启用 atrace 类别 dalvik）
NO_BASELINE_OR_CLOUD_PROFILES RUN_FROM_APK: ~
com.android.systemui in atrace_apps:
  com.android.systemui（加入 atrace_apps）
the ftrace event sched/sched_switch: ftrace 事件 sched/sched_switch
DEX2OAT_RUNNING INSTALLD_RUNNING: ~
MAIN_THREAD_TIME_SPENT_IN_RUNNABLE POTENTIAL_CPU_CONTENTION_WITH_ANOTHER_PROCESS MAIN_THREAD_TIME_SPENT_IN_INTERRUPTIBLE_SLEEP JIT_ACTIVITY:
  ~
the ftrace event sched/sched_blocked_reason:
  ftrace 事件 sched/sched_blocked_reason
the atrace category dalvik: atrace 类别 dalvik
GC_ACTIVITY MAIN_THREAD_TIME_SPENT_IN_OPEN_DEX_FILES_FROM_OAT TIME_SPENT_VERIFYING_CLASSES JIT_COMPILED_METHODS MAIN_THREAD_LOCK_CONTENTION MAIN_THREAD_MONITOR_CONTENTION:
  ~
the app in atrace_apps: 该应用（加入 atrace_apps）
the atrace category view: atrace 类别 view
the atrace category res: atrace 类别 res
the atrace category binder_driver: atrace 类别 binder_driver

# sql/launch_path.sql
thread {0}: 线程 {#0}

# sql/launch_spans.sql
'launching: {0}': ~

# sql/launches.sql
No MetricsLogger:launchObserverNotifyIntentStarted slice precedes the launch. Start recording earlier, with the atrace categories am and wm.:
  启动之前没有 MetricsLogger:launchObserverNotifyIntentStarted 切片。请提早开始录制，并启用 atrace 类别 am 和 wm。
No Choreographer#doFrame slice of the app follows the launch. Record the atrace categories view and gfx, with the app in atrace_apps.:
  启动之后没有该应用的 Choreographer#doFrame 切片。请录制 atrace 类别 view 和 gfx，并把应用加入 atrace_apps。
No DrawFrame slice on the RenderThread follows the first frame. Record the atrace category gfx, and keep hardware acceleration on.:
  首帧之后 RenderThread 上没有 DrawFrame 切片。请录制 atrace 类别 gfx，并保持硬件加速开启。
The app calls reportFullyDrawn() in this trace, but not on this launch's main thread before its next launch. Call it in every launch, once the content is ready.:
  应用在这份 trace 中调用过 reportFullyDrawn()，但在下次启动之前，并未在这次启动的主线程上调用。每次启动都应在内容就绪后调用它。
The trace has no "reportFullyDrawn() for" slice. Call Activity.reportFullyDrawn() once the content is ready, and record the atrace category am until then.:
  trace 中没有 "reportFullyDrawn() for" 切片。请在内容就绪后调用 Activity.reportFullyDrawn()，并持续录制 atrace 类别 am 到那时为止。
No frame was drawn after reportFullyDrawn(). Call it before the frame that shows the content, and record a moment longer.:
  reportFullyDrawn() 之后没有绘制任何帧。请在显示内容的那帧之前调用它，并稍微延长录制时间。

# sql/lock_waits.sql
a monitor lock: monitor 锁

# sql/pipelines.sql
frame capture: ~
API level {0}: API 级别 {0}
hwui blast: ~
hwui legacy_queue: ~
surface_view own_buffer: ~
texture_view hwui: ~
surface_view own_buffer hwui: ~
webview surface_control: ~
webview surface_view: ~
webview texture_view: ~
webview functor: ~
flutter impeller: ~
flutter vulkan: ~
texture_view skia: ~
flutter skia: ~
texture_view impeller: ~
texture_view impeller vulkan: ~
flutter texture_view: ~
camera_client camera_capture: ~
camera_capture surface_view: ~
video surface_view: ~

# sql/samples.sql
App code: 应用代码
Android framework: Android 框架
ART runtime: ART 运行时
Graphics and rendering: 图形与渲染
Native libraries: native 库

# sql/scenes.sql
The app handled a drag.: 应用处理了拖动。
Frames ran on after the finger left.: 手指离开后仍在持续出帧。
A list moved during a run of frames. Input was not recorded.:
  连续出帧期间列表发生了移动。未记录输入。
Three or more frames were late, each within half a second of the last.:
  有多帧延迟，且彼此间隔不到半秒。
key code {0}: 键码 {0}
The system marked a launch.: 系统标记了启动。
The app handled a press and its release.: 应用处理了按下和抬起。
key press: 按键
One activity paused and another resumed.:
  某个 Activity 暂停，另一个 Activity 恢复。
An activity resumed with none of its app pausing.:
  某个 Activity 恢复，而同应用没有 Activity 暂停。
The system reported an ANR.: 系统报告了 ANR。
The system named it.: 由系统命名。
The display reported its state.: 显示屏上报了状态。
No frame, input or launch was recorded.: 没有记录到帧、输入或启动。

# sql/wording.sql
under 0.1 ms: 不到 0.1 ms

# tools/buffer_flow.skill.yaml
'Most buffer time went to {0} in {1}: {2} ms in {3} call{4}.':
  缓冲区相关的时间主要花在 {1} 的 {0}：{#3} 次调用共 {#2} ms。
In {0}, {1} of {2} {3} calls took 8 ms or more, and the longest {4} ms.:
  '{0} 的 {#2} 次 {3} 调用中，有 {#1} 次耗时不低于 8 ms，最长 {#4} ms。'
'No buffer was free: the app draws ahead of the display, or the compositor holds buffers too long.':
  没有空闲的缓冲区：应用绘制得比显示快，或合成器占用缓冲区过久。
The GPU had not finished the frame before. Draw less.:
  GPU 尚未完成上一帧。请减少绘制量。
The trace holds no buffer queue slices{0}. Record the atrace category gfx.:
  trace 中没有缓冲区队列的切片{0}。请录制 atrace 类别 gfx。

# tools/critical_path.skill.yaml
Of {0} ms, the thread {1} waited {2} ms for other threads:
  在 {#0} ms 中，线程 {1} 等待其他线程 {#2} ms
', longest for {0} ({1} ms: {2})': ，等得最久的是 {0}（{#1} ms：{2}）
The thread's states are known for only {0} of the {1} ms.:
  线程状态已知的时间只有 {#0} / {#1} ms。
'{0} ms went to {1}: {2}.': '{#0} ms 花在 {1}：{2}。'
Raise the priority of the awaited thread, or run less beside it.:
  提高被等待线程的优先级，或减少与它同时运行的任务。
That thread was blocked itself. Ask for its own critical path over the same time.:
  该线程自己也被阻塞了。请查看它在同一时段的关键路径。
Make that work cheaper, start it earlier, or stop waiting for it.:
  降低这项工作的开销，提前开始，或不再等待它。
The thread itself waited {0} ms for a CPU.: 该线程自身等待 CPU {#0} ms。
Run fewer threads at once, or lower the priority of background work.:
  减少同时运行的线程，或降低后台工作的优先级。
The thread itself was blocked in the kernel for {0} ms, most often for the disk.:
  该线程自身在内核中阻塞了 {#0} ms，通常是在等磁盘。
Move file and database access to another thread.: 把文件和数据库访问移到其他线程。
No such thread or thread state. Give a thread_state_id, or a utid with start_ts and end_ts.:
  没有该线程或线程状态。请给出 thread_state_id，或给出 utid 以及 start_ts 和 end_ts。
The trace has no states of the thread in this window, or it has no length. Record the ftrace events sched/sched_switch and sched/sched_waking.:
  该时间窗口内没有该线程的状态，或窗口长度为零。请录制 ftrace 事件 sched/sched_switch 和 sched/sched_waking。
The trace does not say who woke whom, so no wait can be followed. Record the ftrace event sched/sched_waking.:
  trace 未记录线程间的唤醒关系，因此无法追踪等待。请录制 ftrace 事件 sched/sched_waking。

# tools/frame_statistics.skill.yaml
'{0}: {1} of {2} frames janky': '{0}：{#2} 帧中有 {#1} 帧卡顿'
', against an estimated budget': ，帧预算为估算值
Another {0} had a fault that FrameTimeline could not explain.:
  另有 {#0} 帧出现 FrameTimeline 无法解释的异常。
No frames of the app can be measured in this window. Record the data source android.surfaceflinger.frametimeline and the atrace categories gfx and view.:
  该时间窗口内没有该应用可测量的帧。请录制数据源 android.surfaceflinger.frametimeline 以及 atrace 类别 gfx 和 view。

# tools/input_latency.skill.yaml
The slowest input event took {0} ms, one of {1} in {2}.:
  '{2} 的 {#1} 个输入事件中，最慢的耗时 {#0} ms。'
'{0} answered an input event after {1} ms, of which {2} ms passed before it read the event.':
  '{0} 在 {#1} ms 后才响应输入事件，其中 {#2} ms 花在读取事件之前。'
The main thread was busy with something else. blocking_chain_analysis says whether it was blocked.:
  主线程当时在忙别的事。blocking_chain_analysis 可以说明它是否被阻塞。
Keep touch and click listeners short, and post the rest.:
  让触摸和点击监听器保持简短，其余工作 post 出去。
The trace holds no dispatched input events{0}. Record the atrace category input, on Android 12 or later, with the app in atrace_apps.:
  trace 中没有已分发的输入事件{0}。请在 Android 12 及以上版本录制 atrace 类别 input，并把应用加入 atrace_apps。

# tools/sample_stacks.skill.yaml
'{0} distinct stacks.': '{#0} 个不同的调用栈。'

# tools/system_server_load.skill.yaml
'system_server spent most on "{0}": {1} ms.':
  system_server 耗时最多的是 "{0}"：{#1} ms。
It waited {0} ms for locks.: 它等锁 {#0} ms。
The trace does not show whether system_server waited for locks.:
  trace 无法说明 system_server 是否等待过锁。
Record the atrace category dalvik.: 请录制 atrace 类别 dalvik。
The thread {0} of system_server waited {1} ms in "{2}". Any app that calls that service waits too.:
  system_server 的线程 {0} 在 "{2}" 中等待了 {#1} ms。调用该服务的应用也都会跟着等待。
lock_contention_analysis names the holder.:
  lock_contention_analysis 可以给出持有者。
The trace holds no slices of system_server. Record the atrace categories am, wm, ss, aidl and dalvik, and linux.process_stats.:
  trace 中没有 system_server 的切片。请录制 atrace 类别 am、wm、ss、aidl 和 dalvik，以及 linux.process_stats。

# tools/thread_core_usage.skill.yaml
'The {0} thread of {1} ran longest on CPU {2}: {3} ms.':
  '{1} 的 {0} 线程在 CPU {#2} 上运行最久：{#3} ms。'
The trace does not show the thread running in this window. Record the ftrace events sched/sched_switch and power/cpu_frequency.:
  trace 显示该线程在该时间窗口内没有运行。请录制 ftrace 事件 sched/sched_switch 和 power/cpu_frequency。

# tools/thread_time_split.skill.yaml
'The {0} thread of {1} spent most in slices that are no known wait: {2} ms. Without thread states, the trace does not show how much of that it ran.':
  '{1} 的 {0} 线程的时间主要花在不属于已知等待的切片中：{#2} ms。没有线程状态，trace 无法说明其中有多少是在运行。'
'The {0} thread of {1} spent most on {2}: {3} ms.':
  '{1} 的 {0} 线程的时间主要花在 {2}：{#3} ms。'
The thread has neither slices nor running time in this window. Record the ftrace events sched/sched_switch and sched/sched_blocked_reason, and the atrace categories binder_driver and dalvik with the app in atrace_apps.:
  该线程在该时间窗口内既没有切片，也没有运行时间。请录制 ftrace 事件 sched/sched_switch 和 sched/sched_blocked_reason，以及 atrace 类别 binder_driver 和 dalvik，并把应用加入 atrace_apps。

# tools/trace_signs.skill.yaml
'Signs: {0}.': 迹象：{0}。
The trace shows no sign of a hang, a kill, a Flutter app or storage requests.:
  trace 中没有卡死、进程被杀、Flutter 应用或存储请求的迹象。

# What joins phrases
'{0}: {1}': '{0}：{1}'
'{0}, {1}': '{0}，{1}'
'{0}; {1}': '{0}；{1}'
'{0} ({1})': '{0}（{1}）'
'{0} and {1}': '{0} 和 {1}'
'{0}: {1} ms': '{0}：{#1} ms'
'{0}, {1} ms': '{0}，{#1} ms'
'{0}, {1} ms ({2}%)': '{0}，{#1} ms（{#2}%）'
'{0} ({1}%)': '{0}（{#1}%）'
'{0} in {1}': '{1} 中的 {0}'
'{0} or {1}': '{0} 或 {1}'
'{0}", "{1}': '{0}、{1}'

# Phrases that read better as one
'{0} (main)': '{0}（主线程）'
against a budget of {0} ms: ，预算为 {#0} ms
No low-memory kill in {0}.: '{0} 内没有发生低内存查杀。'
The main thread of {0} waited {1} ms for {2}:
  '{0} 的主线程等待了 {#1} ms，等待的是 {2}'
No low-memory kill of {0} in {1}.: '{1} 内 {0} 没有被低内存查杀。'
'{0} low-memory {1} of {2} in {3}.': '{3} 内 {2} 被低内存查杀 {#0} 次。'
The device's available memory fell to {0} MB of {1}.:
  设备可用内存降至 {#0} MB（总量 {1}）。
Launch {0} could not be checked for "{1}".: 启动 {#0} 无法检查以下项目：{1}。
'{0}: {1} ms between initial and full display of launch {2}.':
  '{0}：在启动 {#2} 从首帧显示到完全显示之间占 {#1} ms。'
Start with the calls to {0} from "the main looper", {1} ms in all.:
  先从主线程 Looper 对 {0} 的调用入手，它们共耗时 {#1} ms。
Flutter's thread {0}: Flutter 的线程 {0}
', screen on': ，亮屏
', screen off': ，灭屏
Launch {0} of {1} took {2} ms, which is {3} {4} start.:
  '{1} 的启动 {#0} 耗时 {#2} ms，{4}启动的标准衡量{3}。'
'{0} was killed for memory while {1} (oom_score_adj {2}, {3})':
  '{0} 因内存不足被杀，当时的状态为 {1}（oom_score_adj {#2}，{3}）'
It was in {0} ({1}): 它发生在 {0}（{1}）
One was in {0} ({1}): 其中之一发生在 {0}（{1}）
'{0} in {1} holds most, {2}.': 占用最多的是 {1} 中的 {0}，为 {2}。
wrote no slice at all: 没有写入任何切片

# The first fact about a device, which follows a colon
battery at {0}%: 电量 {#0}%
'{0} batteries at {1} to {2}%': '{#0} 块电池，电量 {1} 至 {#2}%'
'{0} CPUs seen': 观察到 {#0} 个 CPU
'{0} MB of memory': 内存 {#0} MB
at least {0} MB available: 可用内存最低 {#0} MB
up to {0} °C: 最高 {#0} °C
kernel {0}: 内核 {0}
'{0}: screen on': '{0}：亮屏'
'{0}: screen off': '{0}：灭屏'

# Scenes
'{0} app entry': 进入应用 {#0} 次
'{0} app switch': 切换应用 {#0} 次
'{0} back key': 返回键 {#0} 次
'{0} home key': 主屏幕键 {#0} 次
'{0} recents key': 最近任务键 {#0} 次
'{0} home screen': 回到桌面 {#0} 次
'{0} ime show': 弹出输入法 {#0} 次
'{0} ime hide': 收起输入法 {#0} 次
'{0} long press': 长按 {#0} 次
'{0} pip': 画中画 {#0} 次
'{0} split screen': 分屏 {#0} 次
'{0} screen sleep': 息屏 {#0} 次
'{0} screen unlock': 解锁 {#0} 次
'{0} cold start': 冷启动 {#0} 次
'{0} warm start': 温启动 {#0} 次
'{0} hot start': 热启动 {#0} 次
'{0} app foreground': 应用进入前台 {#0} 次
'{0} window transition': 窗口转场 {#0} 次
'{0} jank region': 连续卡顿 {#0} 段
'{0} tap': 点击 {#0} 次
'{0} scroll': 滑动 {#0} 次
'{0} scroll start': 开始滑动 {#0} 次
'{0} inertial scroll': 惯性滑动 {#0} 次
'{0} notification': 通知 {#0} 次
'{0} anr': ANR {#0} 次
'{0} navigation': 页面跳转 {#0} 次
'{0} idle': 空闲 {#0} 段
'{0} screen off': 灭屏 {#0} 次
'{0} screen on': 亮屏 {#0} 次

# Single words that Skills choose among
cold: 冷
warm: 温
hot: 热
launch: 启动
once: 一次
none: 无
unknown: 未知
processes: 进程
property: 属性
'{0} bytes': '{#0} 字节'
1 byte: 1 字节
at least {0}: 至少 {0}
Unexplained: 原因不明
Other: 其他
Rendering: 渲染
computation: 计算
main: main
Asleep: 休眠
Unknown: 未知
background: 后台
system: 系统
kernel: 内核
io: IO
Kernel: 内核
Running: 运行
Sleeping: 休眠
foreground: 前台
visible: 可见
perceptible: 可感知
cached: 已缓存
service: 服务

# What the server adds to a Skill's findings
The trace is incomplete, so these numbers may be wrong.:
  trace 不完整，这些数值可能有误。
'The engine could not read some events ({0}: {1}).':
  '引擎无法读取部分事件（{0}: {1}）。'
'Events were lost ({0}: {1}).': '有事件丢失（{0}: {1}）。'
Raise ftrace_config.buffer_size_kb, lower drain_period_ms, or record fewer events.:
  请调大 ftrace_config.buffer_size_kb、调小 drain_period_ms，或减少录制的事件。
Raise buffers.size_kb, or record with write_into_file.:
  请调大 buffers.size_kb，或录制时启用 write_into_file。
Sample less often, or raise ring_buffer_pages.:
  请降低采样频率，或调大 ring_buffer_pages。
Raise shmem_size_bytes or the sampling interval.:
  请调大 shmem_size_bytes 或采样间隔。
The method trace's buffer filled up, so its end is missing. Record with sampling, for less time, or with a larger buffer.:
  方法跟踪的缓冲区已写满，结尾部分缺失。请改用采样方式、缩短录制时间，或调大缓冲区。
'The file is cut short: it ends in the middle of a record, or its last line has no line end. If that is not how it was saved, copy it again.':
  文件被截断：它在某条记录中途结束，或末行没有换行符。如果保存时并非如此，请重新复制。
The trace has no process names, so apps are known only by their windows and threads. Record linux.process_stats with scan_all_processes_on_start.:
  trace 中没有进程名，只能靠窗口和线程识别应用。请录制 linux.process_stats 并启用 scan_all_processes_on_start。
The trace has too few names to confirm that the R8 mapping is from the build that was traced. If it is not, the original names are wrong.:
  trace 中的名称太少，无法确认 R8 映射来自所录制的构建。如果不是，还原出的名称就是错的。
Some names in the trace contradict the R8 mapping, so their packages keep their short names. Unless they are from other code in the app, such as WebView, the mapping is from another build, and other names may be wrong.:
  trace 中有些名称与 R8 映射矛盾，因此它们所在的包保留了混淆后的名称。除非它们来自应用中的其他代码（如 WebView），否则该映射属于另一个构建，其他名称也可能有误。
The R8 mapping fits no app in the trace, so no name was changed. Check that it is from the very build that was traced, and that the trace has process names.:
  R8 映射与 trace 中的任何应用都不匹配，因此未还原任何名称。请确认它正是所录制构建的映射，且 trace 中有进程名。
'{0} has no input {1}. Its inputs are: {2}.': '{0} 没有输入参数 {1}。它的输入参数有：{2}。'
'Step {0} failed: {1}': 步骤 {0} 执行失败：{1}
This phone's user build of Android {0} cannot record {1}, unless its maker allows it. A userdebug build can.:
  这部手机的 Android {0} user 版本无法录制 {1}，除非厂商允许。userdebug 版本则可以。
