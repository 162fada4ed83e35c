// Questions as people ask them, with no term of art where they would use none.
import { Catalog } from '../../dist/services/analysis/skills/catalog.js';
import { matchIntent } from '../../dist/services/analysis/skills/intent.js';
import t from '../support/tap.js';

const QUESTIONS = {
  startup_analysis: [
    'Why does my app start slowly?',
    'The app takes forever to open',
    'Why is the splash screen shown for so long?',
    'Is the hot start slow?',
    '应用打开很慢',
    '为什么白屏这么久',
  ],
  compilation_analysis: ['Is my baseline profile working?', 'Is the JIT busy?', '基准配置文件生效了吗'],
  compose_analysis: ['Which composables are slow?', 'Are there too many recompositions?', '重组太多了吗'],
  scrolling_analysis: [
    'The list feels laggy',
    'Why is the animation choppy?',
    'Scrolling starts to stutter',
    'Are there frozen frames?',
    '列表很卡',
    '动画不流畅',
  ],
  anr_analysis: ['The app stopped responding', 'Why did it lock up?', 'The UI froze', '应用卡住了'],
  click_response_analysis: ['There is a delay after I press Pay', 'Is there input lag?', '点了没反应'],
  navigation_analysis: ['The next screen is slow to appear', 'Why do pages open slowly?', '页面加载慢'],
  blocking_chain_analysis: [
    'What is blocking the UI thread?',
    'Why is the main thread waiting?',
    '主线程在等什么',
  ],
  lock_contention_analysis: ['Which thread holds the lock?', 'Is it waiting for a lock?', '谁拿着锁'],
  binder_analysis: ['Are remote calls slow?', '跨进程调用慢吗'],
  block_io_analysis: ['Is reading files the problem?', 'Is there too much IO?', '读文件慢'],
  cpu_analysis: ['What keeps the processor busy?', 'Who uses the most CPU?', '谁占用了CPU'],
  callstack_analysis: ['Which functions use the most CPU?', '哪个函数最耗时'],
  memory_analysis: ['Why does it use so much memory?', '为什么占这么多内存'],
  java_heap_analysis: [
    'We run out of memory',
    'Is an Activity leaking?',
    'What keeps my Service alive?',
    '有没有泄漏',
  ],
  native_heap_analysis: ['Is there a native memory leak?', 'native内存泄漏'],
  gc_analysis: ['Are we allocating too much?', 'GC太多吗'],
  lmk_analysis: ['Why does my app die in the background?', '后台被系统杀掉'],
  power_consumption_overview: ['What drains the battery?', '为什么这么费电'],
  thermal_throttling: ['The phone gets hot', '手机很烫'],
  suspend_wakeup_analysis: ['Why does the phone not sleep?', 'What holds a wake lock?', '手机不休眠'],
  network_analysis: ['How much does it download?', '用了多少流量'],
  device_state_snapshot: ['What phone was this recorded on?', '这是什么手机'],
};

const skills = new Catalog().all();
const skillFor = (question) => matchIntent(question, skills)[0]?.skill.name;

t.test('an everyday question finds its Skill, in English and in Chinese', async (t) => {
  for (const [skillId, questions] of Object.entries(QUESTIONS))
    for (const question of questions) t.equal(skillFor(question), skillId, question);
});

t.test('a question with no subject finds none', async (t) => {
  for (const question of ['Hello', 'What can you do?', 'Why is it slow?', '你好'])
    t.equal(skillFor(question), undefined, question);
});
