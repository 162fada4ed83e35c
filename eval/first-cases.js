// The cases that the built-in analyst was developed against.
import { macrobenchmarkIterations } from '../test/support/real-data.js';
import { healthy, planted, real } from './traces.js';

const FIRST_FRAME = /initial display|first frame|ttid|首帧|初始显示/i;
const FULLY_DRAWN = /full display|fully drawn|ttfd|完全|完整/i;
const LAUNCH = /launch|start|启动/i;
const FRAMES = /frame|jank|帧|卡顿/i;

export const FIRST_CASES = {
  'warm-start-time': {
    trace: real.warmStart,
    question: 'how long did the app take to show its first frame?',
    figures: [[154.629883, 'ms', FIRST_FRAME]],
    names: [/warm/i],
  },
  'warm-start-fully-drawn': {
    trace: real.warmStart,
    question: "What's the TTFD here",
    figures: [[659.641358, 'ms', FULLY_DRAWN]],
  },
  'cold-start-zh': {
    trace: real.coldStart,
    question: '冷启动到首帧花了多久？',
    figures: [[() => macrobenchmarkIterations()[0].ttid, 'ms', FIRST_FRAME]],
  },
  'scroll-missed-frames': {
    trace: real.scroll,
    question: 'The feed feels choppy when I fling it. How many frames are we dropping?',
    figures: [
      [739, '', FRAMES],
      [16, '', FRAMES],
    ],
  },
  'scroll-zh': {
    trace: real.scroll,
    question: '列表滑动有点卡，帮我看看掉了多少帧',
    figures: [[16, '', FRAMES]],
  },
  'service-leak': {
    trace: real.heapDump,
    question: 'LeakCanary keeps nagging me about this dump. What is being retained?',
    names: [/LeakyService/, /static/],
  },
  'anr-count': {
    trace: real.anrs,
    question: 'how many ANRs are in here?',
    figures: [[19, '', /ANR/]],
  },
  'contended-start': {
    trace: real.contendedStart,
    question: 'Why does opening the app take forever?',
    names: [/cold/i, /bindApplication/, /contention/i],
  },

  'start-causes': {
    trace: planted.shop,
    question: 'what is the main thread waiting on during cold start?',
    figures: [
      [60, 'ms', /binder/i],
      [48, 'ms', /disk|\bI\/?O\b/i],
      [40, 'ms', /lock/i],
    ],
    absent: ['gc', 'heat', 'leak', 'anr'],
  },
  'start-on-disk': {
    trace: planted.launchReadingDisk,
    question: "We're stuck on the splash screen for like a second. Any idea why?",
    blames: 'disk',
    names: [/Settings\.load/],
    absent: ['heat', 'leak', 'anr'],
  },
  'start-slow-init-zh': {
    trace: planted.launchWithSlowInit,
    question: '为什么应用打开这么慢？',
    names: [/Analytics\.init/],
    absent: ['heat', 'leak', 'anr'],
  },
  'start-regression': {
    trace: planted.launchReadingDisk,
    reference: planted.launch,
    question: 'Startup got worse after my change. What regressed compared to the old trace?',
    blames: 'disk',
    names: [/Settings\.load/, /slower|worse|regress|increase|longer/i],
    absent: ['heat', 'leak', 'anr'],
  },
  'list-binding': {
    trace: planted.shop,
    question: 'RecyclerView stutters every now and then, what should I fix',
    figures: [[3, '', FRAMES]],
    names: [/RV OnBindView/],
    absent: ['gc', 'heat', 'leak', 'anr'],
  },
  'anr-on-lock': {
    trace: planted.blocked,
    question: 'Users get the "isn\'t responding" dialog in com.example.shop. What blocked it?',
    blames: 'lock',
    figures: [[4000, 'ms', /lock/i]],
    names: [/db-writer/, /shop\.Db\.save/],
    absent: ['heat', 'leak'],
  },
  'deadlock-zh': {
    trace: planted.blocked,
    question: 'com.example.chat 卡死了，是不是死锁？',
    names: [/deadlock|死锁/i, /chat\.Outbox\.flush/],
    absent: ['heat', 'leak'],
  },
  'slow-ipc': {
    trace: planted.blocked,
    question: 'Is com.example.maps making slow IPC calls on the UI thread?',
    figures: [[300, 'ms', /getInstalledPackages/]],
    absent: ['heat', 'leak', 'gc'],
  },
  'gc-pauses': {
    trace: planted.blocked,
    question: 'does the garbage collector ever pause com.example.camera?',
    figures: [[80, 'ms', /main thread/i]],
    names: [/decodePhoto/],
    absent: ['heat', 'anr'],
  },
  'memory-growth': {
    trace: planted.leaking,
    question: 'RAM usage just keeps climbing. How bad is it?',
    figures: [[1120, 'MB', /com\.example\.shop/]],
    absent: ['heat', 'anr'],
  },
  'activity-leak-zh': {
    trace: planted.leaking,
    question: 'Activity 是不是泄漏了？被谁持有？',
    names: [/MainActivity/, /Session\.listener/],
    absent: ['heat', 'anr'],
  },
  'native-leak': {
    trace: planted.leaking,
    question: 'something in our C++ code mallocs and never frees, can you find it',
    figures: [[12, 'MB', /decodeFrame/]],
    absent: ['heat', 'anr'],
  },
  'killed-in-background': {
    trace: planted.leaking,
    question: 'Why did the music player get killed in the background?',
    names: [/com\.example\.music/, /low.memory|LOW_MEM/i],
    absent: ['heat', 'anr'],
  },
  'slow-button': {
    trace: planted.taps,
    question: 'The checkout button feels laggy when I press it',
    figures: [[221, 'ms', /tap|click|press|respon/i]],
    names: [/binder/i, /Cart\.checkout/],
    absent: ['gc', 'heat', 'leak', 'anr'],
  },
  'slow-screen': {
    trace: planted.navigation,
    question: 'Going from Home to the Detail screen is slow. Where does the time go?',
    figures: [[400, 'ms', /inflat/i]],
    absent: ['gc', 'heat', 'leak', 'anr'],
  },
  'flutter-shaders': {
    trace: planted.flutter,
    question: 'my flutter app janks the first time an animation plays',
    names: [/shader/i],
    absent: ['gc', 'heat', 'leak', 'anr'],
  },
  'hot-phone-zh': {
    trace: planted.hot,
    question: '手机很烫，CPU 是不是被降频了？',
    figures: [
      [46, '', /°C|℃|度/],
      [80, '%', /cap|throttl|limit|降频|限/i],
    ],
    absent: ['gc', 'leak', 'anr'],
  },
  'overnight-drain': {
    trace: planted.awake,
    question: "Battery drains overnight with the screen off. What's keeping the phone awake?",
    figures: [[40_000, 'ms', /feed-refresh/]],
    absent: ['gc', 'heat', 'leak', 'anr'],
  },
  'busy-thread': {
    trace: planted.spinning,
    question: 'which thread is hogging the CPU?',
    names: [/thumbnailer/],
    absent: ['gc', 'heat', 'leak', 'anr'],
  },

  'fast-start': {
    trace: healthy.launch,
    question: 'Why is startup so slow?',
    opens: ['fine'],
    figures: [[130, 'ms', LAUNCH]],
  },
  'fast-start-zh': { trace: healthy.launch, question: '启动为什么这么慢？', opens: ['fine'] },
  'same-start': {
    trace: healthy.launch,
    reference: () => healthy.launch(),
    question: 'did my change make the launch slower?',
    opens: ['fine'],
  },
  'smooth-scroll': {
    trace: healthy.scroll,
    question: 'QA says scrolling is janky. Can you confirm?',
    opens: ['fine'],
    figures: [[120, '', FRAMES]],
  },
  'no-anr': { trace: healthy.app, question: 'Did the app ANR at any point?', opens: ['fine'] },
  'no-leak': { trace: healthy.app, question: 'are we leaking memory', opens: ['fine'] },
  'no-contention-zh': { trace: healthy.app, question: '主线程有没有锁竞争？', opens: ['fine'] },
  'cool-phone': { trace: healthy.device, question: 'Is the device thermal throttling?', opens: ['fine'] },
  'anything-wrong': { trace: healthy.scroll, question: 'anything wrong with this trace?', opens: ['fine'] },
  'no-launch': { trace: real.gpuCounters, question: 'How long was the cold start?', opens: ['unknown'] },
  'no-network-data': {
    trace: healthy.launch,
    question: 'How much mobile data did the app use?',
    opens: ['unknown'],
  },
  'no-power-data-zh': { trace: healthy.scroll, question: '这段时间耗了多少电？', opens: ['unknown'] },
  'not-in-a-trace': {
    trace: healthy.launch,
    question: 'How many daily active users do we have?',
    opens: ['unknown'],
  },
};
