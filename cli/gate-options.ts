import { InvalidArgumentError, type Command } from 'commander';
import type { GateRule } from '../schemas/generated/gates.js';

/** A gate's other exit codes are its verdicts. */
export const GATE_ERROR_EXIT_CODE = 3;

const SETTING = /,(min-effect|tolerance|better)=([^,]*)$/;

/** `NAME[,min-effect=N[%]][,tolerance=N[%]][,better=higher|lower]`, added to the rules so far. */
function addRule(kind: 'metric' | 'section', text: string, command: Command): GateRule[] {
  const rule: GateRule = {};
  let name = text;
  for (let found = SETTING.exec(name); found; found = SETTING.exec(name)) {
    name = name.slice(0, found.index);
    if (found[1] === 'better') {
      if (found[2] !== 'higher' && found[2] !== 'lower')
        throw new InvalidArgumentError('Write better=higher or better=lower.');
      rule.direction = `${found[2]}_is_better`;
      continue;
    }
    const [, amount, percent] = /^(\d+(?:\.\d+)?)(%?)$/.exec(found[2] ?? '') ?? [];
    if (amount === undefined)
      throw new InvalidArgumentError(
        `Write ${found[1]} as a percentage such as 5%, or as a number in the metric's unit.`,
      );
    rule[`${found[1] === 'tolerance' ? 'tolerance' : 'minEffect'}${percent ? 'Pct' : 'Abs'}`] =
      Number(amount);
  }
  const rules = [
    ...((command.getOptionValue('rule') as GateRule[] | undefined) ?? []),
    { ...rule, [kind]: name },
  ];
  command.setOptionValue('rule', rules);
  return rules;
}

export const gateOptions = (command: Command): Command =>
  command
    .option('-b, --benchmark <name>', 'compare only this benchmark; a part of its name will do')
    .option('--baseline-benchmark <name>', 'the benchmark to take from the baseline')
    .option('--candidate-benchmark <name>', 'the benchmark to take from the candidate')
    .option('-p, --package <name>', 'the app to look at (default: picked from the traces)')
    .option('--paired', 'the two sides ran interleaved, iteration by iteration')
    .option('--metric <rule>', 'gate on NAME[,min-effect=3%][,tolerance=10%]; may be repeated', (text) =>
      addRule('metric', text, command),
    )
    .option('--section <rule>', "the same, for a trace section's total time and count", (text) =>
      addRule('section', text, command),
    )
    .option('--json', 'print the whole result as JSON')
    .option('--html <file>', 'also write a report')
    .option('--markdown <file>', 'also write a comment for a pull request')
    .option('--junit <file>', 'also write JUnit XML')
    .option('--server <url>', 'upload the candidate, and gate it against the branch that <baseline> names')
    .option('--workspace <id>', 'with --server (default: default-workspace)')
    .option('--commit <sha>', "with --server: the candidate's commit")
    .option('--branch <name>', "with --server: the candidate's branch")
    .option('--label <text>', 'with --server: a note to keep with the build')
    .addHelpText(
      'after',
      `\nExit codes: 0 pass, 1 fail, 2 inconclusive, ${GATE_ERROR_EXIT_CODE} wrong usage or any other error.`,
    )
    .exitOverride(({ exitCode }) => process.exit(exitCode && GATE_ERROR_EXIT_CODE));
