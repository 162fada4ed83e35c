// Plays adb and one device. `script.json` in the working folder says how they behave, and every call is
// appended to `calls.jsonl` there.
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';

const {
  devices,
  sdk = 34,
  trace = 'a trace',
  busyPolls = 0,
  fails,
} = JSON.parse(readFileSync('script.json'));
const args = process.argv.slice(2);
const command = (args[0] === '-s' ? args.slice(2) : args).join(' ');
const input = command.startsWith('shell perfetto') ? readFileSync(0, 'utf8') : undefined;
appendFileSync('calls.jsonl', `${JSON.stringify({ args, input })}\n`);
const polls = readFileSync('calls.jsonl', 'utf8').split('test -d').length - 1;

const REPLIES = [
  [/^devices$/, () => ['List of devices attached', ...devices, '', ''].join('\r\n')],
  [/^shell getprop ro\.build\.version\.sdk$/, () => `${sdk}\r\n`],
  [/^shell perfetto /, () => '4321\n'],
  [/^shell test -d \/proc\/4321 /, () => (polls > busyPolls ? 'ended\n' : '')],
  // Until perfetto has ended, its file is not whole.
  [/^pull /, () => writeFileSync(args.at(-1), polls > busyPolls ? trace : 'half')],
  [/^(wait-for-device$|shell kill -TERM 4321 |shell rm -f )/, () => ''],
];

const reply = REPLIES.find(([pattern]) => pattern.test(command))?.[1];
if (!reply || (fails && command.startsWith(fails.command))) {
  console.error(reply ? fails.message : `adb: unknown command ${command}`);
  process.exit(1);
}
process.stdout.write(reply() ?? '');
