import { InvalidArgumentError, type Command } from 'commander';

export interface SkillOptions {
  skill?: string;
  pack?: string[];
  package?: string;
  mapping?: string;
  param?: Record<string, string>;
}

function addParam(text: string, params: Record<string, string> = {}): Record<string, string> {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (name === undefined || value === undefined) throw new InvalidArgumentError('Write it as name=value.');
  return { ...params, [name]: value };
}

export const packOption = (command: Command): Command =>
  command.option(
    '--pack <folder>',
    'a Skill pack whose Skills and fragments can be used; may be repeated',
    (folder, folders: string[] = []) => [...folders, folder],
  );

export const mappingOption = (command: Command, whose = "the app's"): Command =>
  command.option('--mapping <file>', `${whose} R8 mapping.txt, to show the original names`);

export const skillOptions = (command: Command, defaultSkill: string): Command =>
  mappingOption(packOption(command))
    .option('-s, --skill <id>', `the Skill to run, or its .skill.yaml file (default: ${defaultSkill})`)
    .option('-p, --package <name>', 'the app to look at (default: picked from the trace)')
    .option('--param <name=value>', "one of the Skill's inputs; may be repeated", addParam);

export const paramsOf = (options: SkillOptions): Record<string, string> => ({
  ...options.param,
  ...(options.package && { package: options.package }),
});
