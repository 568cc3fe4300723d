/** Reads the files of one module's folder as OpenTofu does. */
import { blocksOf, type Block, type Body } from '../../hcl/syntax';
import type { ModuleConfig } from '../configuration';
import type { Sources, SourceText } from '../documents';
import { InputError } from '../errors';
import { LIMITS, megabytes } from '../limits';
import { bodyOf } from './hcl-syntax';
import { jsonBodyOf } from './json-syntax';
import { checkLayout } from './layout';
import { moduleConfig } from './module-config';
import type { ParseHcl } from './parser';
import { SourceError } from './source-error';

export interface ParsedModule {
  config: ModuleConfig;
  texts: SourceText[];
  warnings: string[];
  unparsed: NonNullable<Sources['unparsed']>;
}

const TERRAFORM_FILE = /\.tf(\.json)?$/;
const OVERRIDE = /(?:^|[/_])override\.(?:tf|tofu)(?:\.json)?$/;

export function parseModule(files: SourceText[], parse: ParseHcl): ParsedModule {
  const texts = withoutShadowed(files).toSorted((a, b) => (a.path < b.path ? -1 : 1));
  const warnings: string[] = [];
  const unparsed: ParsedModule['unparsed'] = [];
  const blocksIn = (file: SourceText): Block[] => {
    try {
      return parseFile(file, parse).blocks.map((block) => ({
        ...block,
        written: block.written && { ...block.written, path: file.path },
      }));
    } catch (error) {
      if (!(error instanceof SourceError || error instanceof InputError)) throw error;
      const cause = error instanceof InputError ? error.cause : error.message;
      unparsed.push({ path: file.path, line: error instanceof SourceError ? error.line : 1, cause });
      warnings.push(`${file.path} ${cause}, so what it declares is taken from the plan alone.`);
      return [];
    }
  };
  const module: Body = {
    attributes: new Map(),
    blocks: texts.filter(({ path }) => !OVERRIDE.test(path)).flatMap(blocksIn),
  };
  for (const override of texts.filter(({ path }) => OVERRIDE.test(path)).flatMap(blocksIn))
    applyOverride(module, override);
  return { config: moduleConfig(module), texts, warnings, unparsed };
}

/** `main.tofu` takes the place of `main.tf`. */
function withoutShadowed(files: SourceText[]): SourceText[] {
  const byPath = new Map(files.map((file) => [file.path, file]));
  const isShadowed = (path: string): boolean =>
    TERRAFORM_FILE.test(path) && byPath.has(path.replace(TERRAFORM_FILE, '.tofu$1'));
  return [...byPath.values()].filter(({ path }) => !isShadowed(path));
}

function parseFile({ path, text }: SourceText, parse: ParseHcl): Body {
  if (text.length > LIMITS.sourceBytes) throw new SourceError(`is larger than ${megabytes(LIMITS.sourceBytes)}`);
  if (path.endsWith('.json')) return jsonBodyOf(text, parse);
  const file = parse(text);
  checkLayout(file, text);
  return bodyOf(file);
}

function applyOverride(module: Body, override: Block): void {
  const sameType = blocksOf(module, override.type);
  if (override.type === 'locals') {
    for (const [name, value] of override.attributes)
      sameType.find((each) => each.attributes.has(name))?.attributes.set(name, value);
    return;
  }
  const base = sameType.find(({ labels }) => labels.join('.') === override.labels.join('.'));
  if (base) merge(base, override);
}

/** Arguments replace their namesakes, and nested blocks all those of their type. Only `lifecycle` is merged. */
function merge(base: Body, override: Body): void {
  const typeOf = (block: Block): string | undefined => (block.type === 'dynamic' ? block.labels[0] : block.type);
  for (const [name, value] of override.attributes) base.attributes.set(name, value);
  const [lifecycle] = blocksOf(base, 'lifecycle');
  const replacing = override.blocks.filter((block) => !lifecycle || block.type !== 'lifecycle');
  if (lifecycle) for (const block of blocksOf(override, 'lifecycle')) merge(lifecycle, block);
  const replaced = new Set(replacing.map(typeOf));
  base.blocks = [...base.blocks.filter((block) => !replaced.has(typeOf(block))), ...replacing];
}
