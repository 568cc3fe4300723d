import { Command, InvalidArgumentError, Option } from 'commander';
import { description, version } from '../../package.json';
import {
  CONDITIONS,
  EDIT_SYNTAX,
  escapeTerminal,
  parseEdit,
  PULUMI_PROFILES,
  SIDES,
  type ConfigEdit,
} from '../core/api';
import { analyzeCommand, type AnalyzeOptions } from './analyze';
import type { AuditOptions } from './audit';
import type { CompareOptions } from './compare';
import type { OpenOptions } from './open';
import type { ReportOptions } from './report';
import type { WhyOptions } from './why';

const FILES = 'a plan JSON and whatever else you have, in any order; - is standard input';
const FULL = 'leave nothing out: every change, whole values, and no limit on size';

const HELP = `
Files are recognised by content: plan JSON, the binary plan, a folder of .tf
sources, graph -plan output, the state after the apply, an apply log, a Pulumi
stack export, preview or event log.

Examples:
  tofu show -json tfplan | planwalk -
  planwalk analyze plan.json tfplan --fail-on high
  planwalk analyze --before old/ new/
  planwalk compare plan.json fixed-plan.json
  planwalk why aws_instance.web plan.json

Exit status: 0 when the analysis ran, 1 when input cannot be used,
2 when a --fail-on condition is met.`;

function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function wholeNumber(value: string): number {
  if (!/^[1-9]\d{0,8}$/.test(value)) throw new InvalidArgumentError('Give a whole number of 1 or more.');
  return Number(value);
}

function answer(value: string, earlier: Record<string, boolean> = {}): Record<string, boolean> {
  const [, id, word] = /^(.+)=(yes|no)$/s.exec(value) ?? [];
  if (id === undefined) throw new InvalidArgumentError('Give ID=yes or ID=no, as the report prints it.');
  return { ...earlier, [id]: word === 'yes' };
}

function condition(value: string, earlier?: string[]): string[] {
  if (!CONDITIONS.includes(value)) throw new InvalidArgumentError(`Allowed choices are ${CONDITIONS.join(', ')}.`);
  return repeated(value, earlier);
}

const EDIT_HELP: [ConfigEdit['kind'], string][] = [
  ['ignore-changes', 'try ignore_changes on an argument'],
  ['replace-triggered-by', 'try a replace_triggered_by'],
  ['depends-on', 'try a depends_on'],
  ['drop-depends-on', 'try a block or module without its depends_on'],
  ['read-from', 'try an argument as a reference'],
  ['generate-name', 'try name_prefix, or its like, in place of a name'],
  ['moved', 'try a moved block'],
  ['change', 'try a new value for an argument'],
  ['protect', 'try Pulumi’s protect'],
  ['retain-on-delete', 'try Pulumi’s retainOnDelete'],
  ['replace-on-changes', 'try Pulumi’s replaceOnChanges'],
];

/** These flags all add to one list. */
function withEditFlags(command: Command): Command {
  for (const [kind, help] of EDIT_HELP) {
    command.option(`--${kind} <${EDIT_SYNTAX[kind]}>`, help, (value: string) => {
      const edit = parseEdit(kind, value);
      if (!edit) throw new InvalidArgumentError(`Give ${EDIT_SYNTAX[kind].toUpperCase()}.`);
      command.setOptionValue('edits', [...((command.getOptionValue('edits') as ConfigEdit[] | undefined) ?? []), edit]);
      return value;
    });
  }
  return command;
}

/** The flags that name no resource, and so hold for any number of plans. */
function withSharedSettings(command: Command): Command {
  const engines = PULUMI_PROFILES.map(({ key }) => key);
  return command
    .addOption(new Option('--only <engine>', 'leave the other engine out').choices(SIDES))
    .option('--stack <name>', 'choose one of several plans')
    .option('--all-succeed', 'show the order had every step succeeded')
    .option('--catalog <file>', 'facts about resource types, added to the built-in ones', repeated)
    .option('--parallelism <n>', 'how many steps may run at once (default: 10)', wholeNumber)
    .addOption(new Option('--engine <key>', 'the Pulumi profile to compare with').choices(engines));
}

function withSettings(command: Command): Command {
  withSharedSettings(command)
    .option('--before <dir>', 'predict the change from these sources to those given, without a plan', repeated)
    .option('--durations <file>', 'a JSON object from step name to seconds')
    .option('--guess <id=yes|no>', 'answer one of the guesses', answer)
    .option('--fail <step>', 'make a step fail, such as "create aws_instance.web"')
    .option('--create-first <address>', 'try create_before_destroy on a resource', repeated)
    .option('--delete-first <address>', 'try a resource without create_before_destroy', repeated)
    .option('--replace <address>', 'try replacing a resource', repeated)
    .option('--after-apply', 'try --replace and --change on the stack as this plan leaves it');
  return withEditFlags(command);
}

/** The flags of the commands that CI runs. */
function withGate(command: Command): Command {
  return command
    .addOption(formatOption('text', 'json', 'markdown'))
    .option(
      '--fail-on <kind>',
      `exit with 2 on a severity or worse, any destroy, or a kind of difference or finding: ${CONDITIONS.join(', ')}`,
      condition,
    )
    .option('--accept <address>', 'exempt a resource or module from --fail-on', repeated)
    .option('--try-fixes', 'try fixes even on a plan of over 1,000 resources');
}

function formatOption(...formats: string[]): Option {
  return new Option('--format <format>', 'what to print').choices(formats).default('text');
}

export function createProgram(): Command {
  const program = new Command('planwalk')
    .description(description)
    .version(version)
    .usage('[command] [options] <file...>')
    .addHelpText('after', HELP)
    .configureOutput({ outputError: (text, write) => write(text.split('\n').map(escapeTerminal).join('\n')) });

  withSettings(program.command('open', { isDefault: true }).argument('[file...]', FILES))
    .description('open the investigation in your browser (the default)')
    .option('--no-browser', 'only print where the page was written')
    .action(async (files: string[], options: OpenOptions) => {
      if (files.length === 0) program.help({ error: true });
      const { openCommand, refuseMistypedCommand } = await import('./open');
      refuseMistypedCommand(
        files[0] ?? '',
        program.commands.map((command) => command.name()),
      );
      await openCommand(files, options);
    });

  withGate(withSettings(program.command('analyze').argument('<file...>', FILES)))
    .description('print what the apply leaves behind, and where the engines differ')
    .option('--full', FULL)
    .action((files: string[], options: AnalyzeOptions) => analyzeCommand(files, options));

  withGate(withSharedSettings(program.command('compare')))
    .argument('<old>', 'a plan JSON, a folder that holds one, or an export')
    .argument('<new>', 'the same, of the same stack')
    .description('print the findings that a new plan resolves or brings; --fail-on counts only new ones')
    .option('--with-old <file>', 'a further file of the old plan, such as its binary plan', repeated)
    .option('--with-new <file>', 'a further file of the new plan', repeated)
    .option('--full', FULL)
    .action(async (old: string, planned: string, options: CompareOptions) =>
      (await import('./compare')).compareCommand(old, planned, options),
    );

  withGate(withSettings(program.command('audit').argument('<file...>', FILES)))
    .description('print what replacing each resource would destroy, on each engine')
    .option('--destroys <address>', 'list the edits that would destroy this (default: all that holds data)', repeated)
    .action(async (files: string[], options: AuditOptions) => (await import('./audit')).auditCommand(files, options));

  withSettings(
    program.command('why').argument('<address>', 'a resource, or one instance of it').argument('<file...>', FILES),
  )
    .description('explain what each engine does to one resource')
    .addOption(formatOption('text', 'markdown'))
    .action(async (address: string, files: string[], options: WhyOptions) => {
      await (await import('./why')).whyCommand(address, files, options);
    });

  withSettings(program.command('report').argument('<file...>', FILES))
    .description('write the investigation as one redacted file')
    .requiredOption('--out <file>', 'where to write it: - is standard output, and several stacks need a folder')
    .addOption(
      new Option('--format <format>', 'the interactive page, or a postmortem draft')
        .choices(['html', 'markdown'])
        .default('html'),
    )
    .option('--drop-values', 'keep the structure only: no values, HCL or error messages')
    .action(async (files: string[], options: ReportOptions) =>
      (await import('./report')).reportCommand(files, options),
    );

  return program;
}
