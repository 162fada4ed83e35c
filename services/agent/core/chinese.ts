// The Skills write English. These names let a Chinese answer give their main figures, and say what each finding is.

const table = (entries: string): Map<string, string> =>
  new Map(
    entries
      .trim()
      .split(/\s+/)
      .map((entry) => entry.split('=') as [string, string]),
  );

/** By metric key. */
export const METRIC_NAMES = table(`
  startup.first_frame_ms=首帧耗时 startup.fully_drawn_ms=完全显示耗时 startup.total_ms=启动耗时
  scrolling.frame_count=总帧数 scrolling.jank_count=卡顿帧数 scrolling.jank_rate_pct=卡顿率
  scroll_session.count=滑动与动画次数 scroll_session.janky_count=其中卡顿的次数
  frame.dur_ms=帧耗时 frame.overrun_ms=超时时长
  flutter.frame_count=总帧数 flutter.slow_raster_count=光栅线程超时帧数
  input.tap_count=点击次数 input.slow_tap_count=慢点击次数 input.response_p50_ms=响应耗时中位数
  navigation.count=页面切换次数 navigation.slow_count=慢切换次数 navigation.p50_ms=切换耗时中位数
  surfaceflinger.frame_count=合成帧数 surfaceflinger.missed_count=合成丢帧数
  gpu.bound_frame_count=等待GPU而超时的帧数 gpu.busy_pct=GPU利用率
  anr.count=无响应次数 anr.process_count=涉及的进程数
  blocking.blocked_ms=主线程阻塞时长 blocking.longest_wait_ms=最长一次等待
  binder.call_count=同步binder调用次数 binder.total_ms=binder调用总耗时
  lock.wait_count=已结束的等锁次数 lock.wait_ms=等锁总时长 lock.max_wait_ms=最长一次等锁
  gc.count=垃圾回收次数 gc.total_ms=回收总耗时 gc.max_ms=最长一次回收
  memory.peak_rss_mb=常驻内存峰值 memory.growth_mb=匿名内存与交换区增长
  java_heap.reachable_bytes=可达Java堆 java_heap.leaked_count=泄漏对象数
  native_heap.unreleased_bytes=未释放的native内存 native_heap.allocated_bytes=累计分配
  dmabuf.peak_mb=DMA-BUF峰值 dmabuf.growth_mb=DMA-BUF增长
  lmk.kill_count=低内存查杀次数 lmk.noticed_kill_count=其中用户可感知的次数
  cpu.utilization_pct=CPU利用率 cpu_profile.busy_pct=CPU利用率
  callstack.sample_count=采样数 callstack.top_function_pct=最热函数占比
  io.wait_ms=线程等待IO时长 io.main_thread_wait_ms=主线程等待IO时长
  irq.total_ms=中断总耗时 irq.cpu_pct=中断的CPU占比
  network.received_bytes=接收流量 network.sent_bytes=发送流量
  power.energy_mj=总能耗 power.avg_mw=平均功率
  suspend.suspended_pct=休眠时间占比 suspend.wakeup_count=唤醒次数
  thermal.peak_c=最高温度 thermal.capped_pct=CPU限频时间占比
`);

/** By the id of the rule that made it. Skills that share an id mean the same by it. */
export const FINDING_NAMES = table(`
  slow_launch=启动慢 slow_reason=已知的慢启动原因 launch_unfinished=启动未完成 redirected=启动经过中转页面
  debuggable=可调试构建 debuggable_app=可调试构建 bind_application=应用初始化 activity=创建Activity
  code_loading=加载代码 uncompiled_code=代码未编译 native_libraries=加载native库 after_first_frame=首帧之后的耗时
  binder=binder调用 lock=锁竞争 io=磁盘IO gc=垃圾回收 gc_in_background=后台垃圾回收 scheduling=等待CPU
  main_thread_waits=主线程等待 waits=等待 render_thread=等待渲染线程 rendering=渲染 large_part=主要耗时
  janky=卡顿 ui_work=主线程耗时 compose=Compose耗时 views=视图耗时 shader=着色器编译 input=处理输入
  cpu_frequency=CPU频率低 started_late=帧开始得晚 janky_session=滑动卡顿 janky_phase=卡顿集中的阶段 janky_cuj=交互卡顿
  slow_build=UI线程超时 slow_raster=光栅线程超时 long_gaps=帧间隔过长 missed_frames=合成丢帧 gpu_composition=GPU合成
  gpu_bound=GPU瓶颈 long_gpu_waits=等待GPU gpu_saturated=GPU满载 gpu_memory=显存占用高
  slow_tap=点击响应慢 late_delivery=输入送达晚 slow_navigation=页面切换慢 slow_pause=上一页面暂停慢 janky_transition=转场卡顿
  anr=应用无响应 near_anr=接近无响应 anr_cause=无响应期间的耗时 deadlock=死锁 hot_lock=热点锁
  blocker=被等待的线程 blocker_starved=被等待的线程缺少CPU blocker_io=被等待的线程在等IO
  slow_main_thread_call=主线程binder调用慢 repeated_calls=重复调用 oneway_flood=单向调用过多 unanswered_call=调用未返回
  blocks_main_thread=阻塞主线程 server_slow_to_start=服务端接收慢 slow_dispatch=服务端接收慢 slow_return=返回慢
  server_lock=服务端等锁 server_calls_on=服务端的嵌套调用 server_io=服务端等待IO server_starved=服务端缺少CPU server_work=服务端耗时
  main_thread_stopped=垃圾回收暂停主线程 heap_exhausted=Java堆耗尽 frequent_gc=垃圾回收频繁
  native_pressure=native分配触发回收 explicit_gc=显式触发回收 garbage_collection=垃圾回收
  steady_growth=内存持续增长 spike=内存尖峰 large_footprint=内存占用高 low_memory=设备内存不足 swap_full=交换区将满 memory_stalls=等待内存
  leak=内存泄漏 large_retainer=持有大量内存 class_grows=持有的内存增长 native_leak=疑似native泄漏 large_holder=持有大量内存 churn=频繁分配
  dmabuf_leak=疑似DMA-BUF泄漏 dmabuf_churn=DMA-BUF频繁分配 dmabuf_large=DMA-BUF占用高
  noticed_kill=可感知的进程被杀 kill_storm=进程集中被杀 killed_repeatedly=进程反复被杀 background_kill=后台进程被杀
  cpu_saturated=CPU满载 saturated=CPU满载 main_thread_starved=主线程缺少CPU main_thread_busy=主线程繁忙 thread_spinning=线程持续运行
  little_cores=运行在小核 low_frequency=CPU频率低 slow_clock=CPU频率低 scheduling_delay=调度延迟 hot_function=热点函数 interpreted_code=解释执行
  main_thread_io=主线程等待IO slow_storage=存储慢 storage_saturated=存储满载
  slow_handler=中断处理慢 slow_softirq=软中断慢 irq_storm=中断风暴 cpu_loaded_by_irqs=中断占用CPU app_interrupted=应用被中断打断
  chatty_radio=频繁唤醒蜂窝网络 heavy_mobile_data=移动数据用量大 retransmissions=TCP重传
  high_power=功耗高 screen_off_power=灭屏功耗高 fast_drain=掉电快 cpu_power=CPU功耗 gpu_power=GPU功耗 display_power=屏幕功耗 radio_power=射频功耗
  stays_awake=灭屏后未休眠 long_wakelock=长时间持有wakelock frequent_wakeups=唤醒频繁 suspend_aborted=休眠中止
  thermal_throttling=温控降频 frequency_capped=CPU被限频 running_hot=温度高 cooling_engaged=温控已介入 device_hot=温度高
  emulator=模拟器 eng_build=工程版系统 low_battery=电量低 battery_saver=省电模式
`);
