import { InvalidArgumentError, type Command } from 'commander';
import type { GateBudget, GateRule } from '../../schemas/generated/gates/gates.js';
import { mappingOption, packOption } from '../skill-options.js';

/** A gate's other exit codes are its verdicts. */
export const GATE_ERROR_EXIT_CODE = 3;

const ROUNDS = { min: 2, usual: 10, max: 99 };

/** What `gate` and `ab` share. */
export interface JudgingOptions {
  benchmark?: string;
  baselineBenchmark?: string;
  candidateBenchmark?: string;
  package?: string;
  pack?: string[];
  /** The candidate's. */
  mapping?: string;
  baselineMapping?: string;
  rule?: GateRule[];
  /** These come only from the file. */
  budgets?: GateBudget[];
  config?: string | false;
  json?: boolean;
  html?: string;
  markdown?: string;
  junit?: string;
}

export interface GateOptions extends JudgingOptions {
  paired?: boolean;
  server?: string;
  workspace?: string;
  commit?: string;
  branch?: string;
  base?: string;
  label?: string;
  keep?: string;
  comment?: boolean;
}

export interface AbOptions extends JudgingOptions {
  rounds: number;
  out?: string;
  from?: string[];
}

const SETTING = /,(min-effect|tolerance|better|param\.\w+)=([^,]*)$/;

/** The part of a rule that `5%` or `40` stands for. Undefined for any other text. */
export function thresholdOf(setting: string, text: string): GateRule | undefined {
  const [, amount, percent] = /^(\d+(?:\.\d+)?)(%?)$/.exec(text) ?? [];
  const field = `${setting === 'tolerance' ? 'tolerance' : 'minEffect'}${percent ? 'Pct' : 'Abs'}`;
  return amount === undefined ? undefined : { [field]: Number(amount) };
}

/** `NAME[,min-effect=N[%]][,tolerance=N[%]][,better=higher|lower][,param.NAME=VALUE]`, added to the rules so far. */
function addRule(kind: 'metric' | 'section', text: string, command: Command): GateRule[] {
  const rule: GateRule = {};
  let name = text;
  for (let found = SETTING.exec(name); found; found = SETTING.exec(name)) {
    name = name.slice(0, found.index);
    if (found[1]?.startsWith('param.')) {
      rule.params = { ...rule.params, [found[1].slice('param.'.length)]: found[2] ?? '' };
      continue;
    }
    if (found[1] === 'better') {
      if (found[2] !== 'higher' && found[2] !== 'lower')
        throw new InvalidArgumentError('Write better=higher or better=lower.');
      rule.direction = `${found[2]}_is_better`;
      continue;
    }
    const threshold = thresholdOf(found[1] ?? '', found[2] ?? '');
    if (!threshold)
      throw new InvalidArgumentError(
        `Write ${found[1]} as a percentage such as 5%, or as a number in the metric's unit.`,
      );
    Object.assign(rule, threshold);
  }
  const rules = [
    ...((command.getOptionValue('rule') as GateRule[] | undefined) ?? []),
    { ...rule, [kind]: name },
  ];
  command.setOptionValue('rule', rules);
  return rules;
}

function roundsOf(text: string): number {
  if (/^\d+$/.test(text) && Number(text) >= ROUNDS.min && Number(text) <= ROUNDS.max) return Number(text);
  throw new InvalidArgumentError(`It must be a whole number from ${ROUNDS.min} to ${ROUNDS.max}.`);
}

const judgingOptions = (command: Command): Command =>
  mappingOption(packOption(command), "the candidate's")
    .option('--baseline-mapping <file>', "the baseline's (default for each: the one among its files)")
    .option('-b, --benchmark <name>', 'compare only this benchmark; a part of its name will do')
    .option('--baseline-benchmark <name>', 'the benchmark to take from the baseline')
    .option('--candidate-benchmark <name>', 'the benchmark to take from the candidate')
    .option('-p, --package <name>', 'the app to look at (default: picked from the traces)')
    .option('--metric <rule>', 'gate on NAME[,min-effect=3%][,tolerance=10%]; may be repeated', (text) =>
      addRule('metric', text, command),
    )
    .option('--section <rule>', "the same, for a trace section's total time and count", (text) =>
      addRule('section', text, command),
    )
    .option('--config <file>', 'rules and budgets (default: the nearest tracehound.yaml in this repository)')
    .option('--no-config', 'read no such file')
    .option('--json', 'print the whole result as JSON')
    .option('--html <file>', 'also write a report')
    .option('--markdown <file>', 'also write a comment for a pull request')
    .option('--junit <file>', 'also write JUnit XML')
    .addHelpText(
      'after',
      `\nExit codes: 0 pass, 1 fail, 2 inconclusive, ${GATE_ERROR_EXIT_CODE} wrong usage or any other error.`,
    )
    .exitOverride(({ exitCode }) => process.exit(exitCode && GATE_ERROR_EXIT_CODE));

export const gateOptions = (command: Command): Command =>
  judgingOptions(command)
    .option('--paired', 'the two sides ran interleaved, session by session or iteration by iteration')
    .option('--server <url>', 'upload the candidate, and gate it against the branch that <baseline> names')
    .option('--workspace <id>', 'with --server (default: default-workspace)')
    .option(
      '--keep <folder>',
      "in place of a server: keep that branch's last builds here, and gate against them",
    )
    .option('--commit <sha>', "the candidate's commit (default: from git or the CI system)")
    .option('--branch <name>', "the candidate's branch (default: likewise)")
    .option('--base <commit>', 'the commit that the candidate builds on (default: likewise)')
    .option('--label <text>', "a note to keep with the build, and this job's name in the comment")
    .option('--comment', 'keep a comment up to date on the pull request or merge request');

export const abOptions = (command: Command): Command =>
  judgingOptions(
    command
      .option('--rounds <number>', 'the most times to run each side', roundsOf, ROUNDS.usual)
      .option('--out <folder>', 'a new folder to keep the outputs in (default: tracehound-ab-<time>)')
      .option(
        '--from <folder>',
        'where the commands write, if not to $TRACEHOUND_OUT; may be repeated',
        (folder, folders: string[] = []) => [...folders, folder],
      ),
  );
