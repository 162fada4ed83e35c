import { findingOf, metricOf, rowsOf } from '../support/client.js';
import { sharedEngine } from '../support/engine.js';
import { near, sum } from '../support/numbers.js';
import { listData, readData, realData } from '../support/real-data.js';
import { APP } from '../support/scenes.js';
import { MB, railTotals, SCREEN, SOFT_IRQ, SystemTrace, times } from '../support/system-events.js';
import t from '../support/tap.js';

const engine = await sharedEngine();
const NOTICES = {
  cpu_analysis: ['no_scheduling', /sched\/sched_switch/],
  irq_analysis: ['no_interrupts', /irq\/irq_handler_entry/],
  block_io_analysis: ['no_io', /sched\/sched_blocked_reason/],
  network_analysis: ['no_traffic', /android\.network_packets/],
  suspend_wakeup_analysis: ['no_suspend_data', /power\/suspend_resume/],
  dmabuf_analysis: ['no_dmabuf', /dma_heap_stat/],
  power_consumption_overview: ['no_power_data', /collect_power_rails/],
  thermal_throttling: ['no_thermal_data', /thermal\/thermal_temperature/],
  device_state_snapshot: ['no_device_data', /android\.power/],
};
const UID = 10_123;
const DISK = { major: 254, minor: 8 };

async function built(ms, build) {
  const trace = new SystemTrace(ms);
  build(trace, trace.process(APP));
  const run = await engine.skillsOn(trace.build());
  run.between = (start, end) => ({ start_ts: String(trace.ns(start)), end_ts: String(trace.ns(end)) });
  return run;
}

const found = (run) => [...new Set(run.diagnostics.map(({ id }) => id))].sort();

function measures(t, run, expected) {
  for (const [key, value] of Object.entries(expected)) near(t, metricOf(run, key).value, value, key);
}

t.test('a trace without their data gets advice, and no numbers', async (t) => {
  const run = await engine.skillsOn(
    '# tracer: nop\n' +
      '  app-7 (7) [000] ...1 1.000000: tracing_mark_write: B|7|work\n' +
      '  app-7 (7) [000] ...1 2.000000: tracing_mark_write: E|7\n',
  );
  for (const [skill, [id, advice]] of Object.entries(NOTICES)) {
    const result = await run(skill);
    t.strictSame(found(result), [id], skill);
    t.match(result.summary, advice);
    const unexplained = result.metrics.filter(
      ({ value, missingReason }) => value !== null || !/record/i.test(missingReason),
    );
    t.strictSame(unexplained, []);
  }
});

t.test('a healthy device with every kind of data', async (t) => {
  const run = await built(60_000, (trace, app) => {
    trace.fingerprint('google/oriole/oriole:14/UQ1A/1:user/release-keys');
    trace.packages({ name: APP, uid: UID, debuggable: 0, version: 7 });
    trace.memory(0, { totalMb: 8000, availableMb: 3000 });
    app.main.runs(0, 20_000, [
      { at: 100, ms: 3, state: 'io' },
      { at: 200, ms: 5, state: 'runnable' },
      { at: 900, ms: 19_000, state: 'sleeping' },
    ]);
    trace.cpuFrequency(0, 0, 2000);
    trace.frequencyLimit(0, 0, 2000);
    trace.temperature(0, 'skin', 33);
    trace.temperature(0, 'BIG', 70);
    trace.cooling(0, 'thermal-cpufreq-0', 0);
    times(20, (index) => {
      trace.hardIrq(0, 10 * index, 0.05, 'arch_timer');
      trace.softIrq(0, 10 * index + 1, 0.5, SOFT_IRQ.TIMER);
      trace.blockRequest(100 * index, 1, DISK);
      trace.networkPacket(10 * index, { uid: UID, iface: 'rmnet0', sent: 1000 });
      trace.dmabuf(app.main, 100 + index, 10 * MB);
    });
    trace.retransmit(50);
    trace.screen(0, SCREEN.on);
    trace.kernelWakelock('PowerManagerService.Display', 0, 25_000);
    trace.screen(25_000, SCREEN.off);
    trace.suspend(27_000, 32_000);
    trace.wakeup(59_001, '12 rtc');
    trace.rails({ S2M_VDD_CPUCL2: 400, VSYS_PWR_DISPLAY: 300 }, 60);
    trace.battery(0, { chargeUah: 3_000_000, currentUa: -200_000 });
    trace.battery(60_000, { chargeUah: 2_997_000, currentUa: -200_000 });
  });
  for (const skill of Object.keys(NOTICES)) {
    for (const params of [{}, { package: APP }]) {
      const result = await run(skill, params);
      t.strictSame(found(result), [], `${skill} has nothing to report`);
      t.match(result.summary, /^[^\n]*\d[^\n]*\.$/);
    }
    t.match((await run(skill, run.between(70_000, 80_000))).summary, /select no part of the trace/);
    t.match((await run(skill, { package: "com.it's.absent" })).diagnostics, [
      { message: /com\.it's\.absent/ },
    ]);
  }
});

t.test('cpu_analysis', async (t) => {
  const run = await built(4000, (trace, app) => {
    const decoder = app.thread('decoder');
    const neighbour = trace.process(`${APP}.wear`);
    trace.cpuFrequency(0, 0, 1000);
    trace.cpuFrequency(1, 0, 2000);
    trace.takeTurns(0, 1000, [
      [app.main, 600],
      [neighbour.main, 1000],
      [app.main, 1400],
    ]);
    trace.takeTurns(1, 1000, [[decoder, 2800]]);
  });
  const whole = await run('cpu_analysis', { package: APP });
  measures(t, whole, {
    'cpu.utilization_pct': (100 * 5800) / 6000,
    'cpu.app_running_ms': 4800,
    'cpu.main_thread_running_ms': 2000,
    'cpu.main_thread_runnable_ms': 1000,
    'cpu.avg_freq_mhz': 1000,
    'cpu.big_core_pct': 0,
  });
  t.strictSame(found(whole), ['cpu_saturated', 'little_cores', 'main_thread_starved', 'thread_spinning']);
  t.match(findingOf(whole, 'thread_spinning').message, /decoder/);
  t.hasStrict(rowsOf(whole, 'competitors'), [{ running_ms: 1000 }, { running_ms: 1000 }]);
  t.hasStrict(rowsOf(whole, 'cpu_cores'), [
    { cpu: 0, busy_pct: 100, avg_freq_mhz: 1000 },
    { cpu: 1, busy_ms: 2800, avg_freq_mhz: 2000 },
  ]);
  const late = await run('cpu_analysis', run.between(2500, 4000));
  t.equal(late.subject.package, APP, 'without a package, the busiest app');
  measures(t, late, {
    'cpu.main_thread_running_ms': 1400,
    'cpu.main_thread_runnable_ms': 100,
    'cpu.avg_freq_mhz': 1000,
  });
  t.ok(findingOf(late, 'main_thread_busy'));
});

t.test('interrupts, storage and frequency caps', async (t) => {
  const run = await built(1000, (trace, app) => {
    app.main.runs(0, 1000, [{ at: 600, ms: 40, state: 'io' }]);
    trace.process('installd').main.runs(0, 1000, [{ at: 100, ms: 300, state: 'io' }]);
    trace.softIrq(0, 100, 20, SOFT_IRQ.NET_RX);
    trace.hardIrq(0, 105, 3, 'wlan');
    times(2000, (index) => trace.hardIrq(1, index / 20, 0.01, 'touch'));
    times(18, (index) => trace.blockRequest(50 * index, 50 - 0.001, DISK));
    trace.blockRequest(10, 12.018, DISK);
    trace.cpuFrequency(0, 0, 2000);
    trace.cpuFrequency(0, 200, 800);
    trace.frequencyLimit(0, 200, 800);
    trace.temperature(0, 'virtual-skin', 40);
    trace.temperature(0, 'pm8150b-vbat-lvl0', 95);
    trace.temperature(500, 'virtual-skin', 46);
  });
  const irqs = await run('irq_analysis', { package: APP });
  measures(t, irqs, {
    'irq.total_ms': 20 + 20,
    'irq.cpu_pct': 2,
    'irq.hard_count': 2001,
    'irq.longest_hard_ms': 3,
    'irq.app_interrupted_ms': 20,
  });
  t.strictSame(found(irqs), ['slow_handler', 'slow_softirq']);
  t.match(findingOf(irqs, 'slow_handler').message, /wlan/);
  const storm = await run('irq_analysis', { package: APP, ...run.between(0, 112) });
  t.strictSame(found(storm), [
    'app_interrupted',
    'cpu_loaded_by_irqs',
    'irq_storm',
    'slow_handler',
    'slow_softirq',
  ]);

  const io = await run('block_io_analysis');
  measures(t, io, {
    'io.wait_ms': 340,
    'io.main_thread_wait_ms': 40,
    'io.request_count': 19,
    'io.avg_latency_ms': 912 / 19,
  });
  t.hasStrict(rowsOf(io, 'devices'), [{ device: '254:8', deepest_queue: 2 }]);
  t.strictSame(found(io), ['main_thread_io', 'slow_storage', 'storage_saturated']);
  t.equal(io.diagnostics.length, 3, 'a daemon may wait on its main thread');
  measures(t, await run('block_io_analysis', { package: APP, ...run.between(0, 610) }), { 'io.wait_ms': 10 });

  const heat = await run('thermal_throttling');
  measures(t, heat, { 'thermal.peak_c': 46, 'thermal.capped_pct': 80, 'thermal.lowest_limit_pct': 40 });
  t.strictSame(found(heat), ['running_hot', 'thermal_throttling']);
  t.hasStrict(rowsOf(heat, 'running_while_capped')[0], { process: APP, running_ms: 760 });
  const cool = await run('thermal_throttling', run.between(300, 400));
  measures(t, cool, { 'thermal.peak_c': 40, 'thermal.capped_pct': 100 });
  t.strictSame(found(cool), ['frequency_capped'], 'a cap from before the range, with no heat to blame');
  t.notOk(findingOf(await run('cpu_analysis', { package: APP }), 'low_frequency'));
  t.ok(findingOf(await run('cpu_analysis', { package: APP, ...run.between(200, 1000) }), 'low_frequency'));
});

t.test('a minute in a pocket', async (t) => {
  const run = await built(60_000, (trace, app) => {
    const camera = trace.process('com.example.camera');
    trace.fingerprint('google/sdk_gphone64_arm64/emu64a:14/UE1A/1:eng/dev-keys');
    trace.packages({ name: APP, uid: UID, debuggable: 1, version: 42 }, { name: camera.name, uid: 10_200 });
    trace.memory(0, { totalMb: 1000, availableMb: 400 });
    trace.memory(30_000, { totalMb: 1000, availableMb: 60 });
    trace.screen(0, SCREEN.off);
    trace.system.main.counter('battery_stats.power_save', 0, 1);
    trace.temperature(0, 'battery', 47);
    trace.cooling(10_000, 'gpu', 3);
    times(12, (index) => {
      trace.networkPacket(5000 * index, { uid: UID, iface: 'rmnet0', sent: 200 });
      trace.retransmit(5000 * index);
      trace.suspend(5000 * index + 1000, 1000);
      trace.wakeup(5000 * index + 2001, '12 rtc');
      if (index % 2) trace.wakeup(5000 * index + 3000, 'Abort: Pending Wakeup Sources: sensors');
    });
    trace.networkPacket(100, { uid: 10_200, iface: 'rmnet0', received: 60e6 });
    trace.networkPacket(100, { uid: UID, iface: 'wlan0', received: 5000 });
    trace.networkPacket(100, { uid: UID, iface: 'lo', received: 777 });
    trace.appWakelock('sync', UID, 5000, 40_000);
    trace.kernelWakelock('wlan', 100, 500);
    times(60, (index) => trace.dmabuf(camera.main, 100 + 10 * index, MB, 105 + 10 * index));
    times(30, (index) => trace.dmabuf(app.main, 1500 + 2000 * index, 10 * MB));
    trace.rails({ S2M_VDD_CPUCL2: 3000, S2S_VDD_G3D: 1600, VSYS_PWR_DISPLAY: 1300, VSYS_PWR_MODEM: 900 }, 60);
    trace.takeTurns(0, 0, [
      [app.main, 100],
      [camera.main, 300],
    ]);
    trace.battery(0, { chargeUah: 3_000_000 });
    trace.battery(60_000, { chargeUah: 2_975_000 });
  });

  const network = await run('network_analysis');
  t.strictSame(found(network), ['chatty_radio', 'heavy_mobile_data', 'retransmissions']);
  t.match(findingOf(network, 'chatty_radio').message, `${APP} moved only 2.4 kB in 12 separate bursts`);
  measures(t, await run('network_analysis', { package: APP }), {
    'network.sent_bytes': 2400,
    'network.received_bytes': 5000,
    'network.cellular_bytes': 2400,
    'network.retransmit_count': 12,
  });

  const sleep = await run('suspend_wakeup_analysis');
  measures(t, sleep, {
    'suspend.suspended_pct': 20,
    'suspend.count': 12,
    'suspend.wakeup_count': 12,
    'suspend.abort_count': 6,
  });
  t.strictSame(found(sleep), ['frequent_wakeups', 'long_wakelock', 'stays_awake', 'suspend_aborted']);
  t.hasStrict(rowsOf(sleep, 'wakelocks'), [
    { name: 'sync', owner: APP, screen_off_ms: 40_000 },
    { name: 'wlan', kind: 'kernel', held_ms: 500 },
  ]);

  const buffers = await run('dmabuf_analysis');
  measures(t, buffers, { 'dmabuf.peak_mb': 300, 'dmabuf.growth_mb': 300, 'dmabuf.allocated_mb': 360 });
  t.strictSame(found(buffers), ['dmabuf_large', 'dmabuf_leak']);
  t.match(findingOf(buffers, 'dmabuf_leak').message, APP);
  const opening = await run('dmabuf_analysis', { package: 'com.example.camera', ...run.between(0, 2000) });
  measures(t, opening, { 'dmabuf.allocation_count': 60, 'dmabuf.retained_mb': 0 });
  t.strictSame(found(opening), ['dmabuf_churn']);

  const power = await run('power_consumption_overview', { package: APP });
  measures(t, power, {
    'power.avg_mw': 6800,
    'power.energy_mj': 6800 * 60,
    'power.battery_drain_ma': 25 * 60,
    'power.app_cpu_estimate_mj': (3000 * 60) / 4,
  });
  t.strictSame(found(power), [
    'cpu_power',
    'display_power',
    'fast_drain',
    'gpu_power',
    'high_power',
    'radio_power',
    'screen_off_power',
  ]);
  const burst = await run('power_consumption_overview', run.between(250, 750));
  measures(t, burst, { 'power.energy_mj': 3400 });
  t.strictSame(found(burst), [], 'a burst is no fault');

  t.strictSame(found(await run('thermal_throttling')), ['cooling_engaged', 'running_hot']);
  const device = await run('device_state_snapshot', { package: APP });
  t.hasStrict(rowsOf(device, 'device_state')[0], {
    screen: 'off',
    min_available_mb: 60,
    app_version_code: 42,
  });
  t.strictSame(found(device), [
    'battery_saver',
    'debuggable_app',
    'device_hot',
    'emulator',
    'eng_build',
    'low_memory',
  ]);
});

t.test('the other sources of the same facts', async (t) => {
  const run = await built(1000, (trace) => {
    trace.packages({ name: APP, uid: UID });
    trace.tracedAppWakelock('upload', 1_000_000 + UID, 100, 300);
    trace.polledWakelock(0, 'audio', 100);
    trace.polledWakelock(1000, 'audio', 40);
    trace.ion(100, 8 * MB, 108 * MB);
    trace.ion(200, 2 * MB, 110 * MB);
    trace.polledTemperature(0, 'skin', 35);
    trace.system.main.counter('batt.capacity_pct', 0, 12);
    trace.battery(0, { chargeUah: 500_000, currentUa: 900_000 });
    trace.battery(1000, { chargeUah: 500_250, currentUa: 900_000 });
    trace.kernelPacket(10, { iface: 'wlan0', received: 1500 });
    trace.kernelPacket(20, { iface: 'wlan0', sent: 60 });
  });
  const network = await run('network_analysis', { package: APP });
  measures(t, network, { 'network.received_bytes': 1500, 'network.sent_bytes': 60 });
  t.strictSame(found(network), ['apps_unknown']);
  t.equal(metricOf(network, 'network.retransmit_count').value, null);
  t.hasStrict(rowsOf(await run('suspend_wakeup_analysis'), 'wakelocks'), [
    { name: 'upload', owner: APP, held_ms: 300, screen_off_ms: null },
    { name: 'audio', kind: 'native', held_ms: 40 },
  ]);
  measures(t, await run('dmabuf_analysis'), { 'dmabuf.peak_mb': 110, 'dmabuf.growth_mb': 10 });
  measures(t, await run('thermal_throttling'), { 'thermal.peak_c': 35 });
  t.match((await run('power_consumption_overview')).summary, /on a charger/);
  t.strictSame(found(await run('device_state_snapshot')), ['low_battery']);
});

t.test('the published count of scheduling slices', realData, async (t) => {
  const cpu = await engine.analyse('cpu_analysis', readData('traces/ms-test-trace.perfetto-trace'));
  t.equal(metricOf(cpu, 'cpu.sched_slice_count').value, 15_267);
  t.strictSame(found(cpu), []);
});

t.test("a Pixel 7a's power rails", realData, async (t) => {
  const content = readData('traces/pixel7a-power-rails-camera.perfetto-trace');
  const rails = railTotals(content);
  const run = await engine.skillsOn(content);
  const power = await run('power_consumption_overview');
  measures(t, power, {
    'power.energy_mj': sum(rails.map(({ mj }) => mj)),
    'power.avg_mw': sum(rails.map(({ mj, ms }) => (1000 * mj) / ms)),
  });
  t.equal(rowsOf(power, 'power_rails').length, rails.length);
  t.strictSame(found(power), []);
  t.match((await run('device_state_snapshot')).summary, /^google lynx: Android 14, API 34, user build/);
});

t.test('the device that Macrobenchmark describes', realData, async (t) => {
  const pick = (ending) =>
    readData(`macrobenchmark/${listData('macrobenchmark').find((name) => name.endsWith(ending))}`);
  const { build, cpuCoreCount, memTotalBytes } = JSON.parse(pick('.json')).context;
  const run = await engine.analyse('device_state_snapshot', pick('.perfetto-trace'));
  t.hasStrict(rowsOf(run, 'device_state')[0], {
    fingerprint: build.fingerprint,
    sdk: build.version.sdk,
    cpus: cpuCoreCount,
    ram_mb: memTotalBytes / MB,
  });
  t.strictSame(found(run), ['emulator']);
});
