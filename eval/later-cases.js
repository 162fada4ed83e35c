// Written once the built-in analyst passed the first cases, and scored before it changed again.
import { macrobenchmarkIterations } from '../test/support/real-data.js';
import { healthy, planted, real } from './traces.js';

export const LATER_CASES = {
  'later-icon-to-pixels': {
    trace: real.secondColdStart,
    question: 'From tapping the icon until something is on screen, how many ms is that?',
    figures: [[() => macrobenchmarkIterations()[7].ttid, 'ms', /initial display|first frame|ttid/i]],
  },
  'later-start-on-binder': {
    trace: planted.launchOnBinder,
    question: 'Play Console flags our cold launches. Where should I start digging?',
    blames: 'binder',
    absent: ['heat', 'leak', 'anr'],
  },
  'later-start-on-lock-zh': {
    trace: planted.launchOnLock,
    question: '点开图标后白屏将近一秒，卡在哪里了？',
    blames: 'lock',
    names: [/pool-5-thread-1/],
    absent: ['heat', 'leak', 'anr'],
  },
  'later-improvement': {
    trace: planted.launch,
    reference: planted.launchReadingDisk,
    question: 'I moved the settings read off the main thread. Did it help launch time?',
    names: [/better|faster|quicker|improved|shorter/i],
    absent: ['heat', 'leak', 'anr'],
  },
  'later-scroll-on-binder': {
    trace: planted.scrollOnBinder,
    question: 'The product list hitches as new rows come into view. Why?',
    figures: [[20, '', /frame|jank/i]],
    blames: 'binder',
    absent: ['gc', 'heat', 'leak', 'anr'],
  },
  'later-worst-frame': {
    trace: planted.twoScrolls,
    question: 'What held up the single longest frame?',
    names: [/\block\b/i, /\bsync\b/],
    absent: ['gc', 'heat', 'leak', 'anr'],
  },
  'later-gpu-bound': {
    trace: planted.display,
    question: 'Are we GPU bound?',
    figures: [[(20 + 95) / 2, '%', /GPU/]],
    absent: ['gc', 'leak', 'anr'],
  },
  'later-workers-contend': {
    trace: planted.blocked,
    question: 'The worker threads of com.example.feed seem to be queueing behind each other. On what?',
    names: [/feed\.Cache\.put/],
    absent: ['heat', 'leak'],
  },
  'later-download-zh': {
    trace: planted.downloading,
    question: '这个应用用了多少流量？',
    figures: [[30, 'MB', /com\.example\.shop|receiv|接收|下载/i]],
    absent: ['gc', 'heat', 'leak', 'anr'],
  },

  'later-no-gc-trouble': {
    trace: healthy.app,
    question: 'My lead thinks GC churn is hurting us. Is she right?',
    opens: ['fine'],
  },
  'later-smooth-zh': { trace: healthy.scroll, question: '动画有没有丢帧？', opens: ['fine'] },
  'later-no-heap-dump': {
    trace: healthy.scroll,
    question: 'Which classes take up most of the Java heap?',
    opens: ['unknown'],
  },
};
