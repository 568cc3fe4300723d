/** Completes types, arguments and references, and says which arguments force a replacement. */
import type { Completion, CompletionContext, CompletionResult, CompletionSource } from '@codemirror/autocomplete';
import type { Session } from '../session/session';
import type { ArgumentHint } from './queries';

const DETAILS: Record<ArgumentHint['forces'], string> = {
  yes: 'forces replacement',
  sometimes: 'may force replacement',
  no: 'updated in place',
};

const TOP_LEVEL = ['resource', 'data', 'variable', 'locals', 'output', 'moved', 'removed'];
const META_ARGUMENTS = ['count', 'for_each', 'depends_on'];
const LIFECYCLE = ['create_before_destroy', 'prevent_destroy', 'ignore_changes', 'replace_triggered_by'];
const RESOURCE = /^resource\s+"([\w-]+)"/;
const WORD = /^[\w-]*$/;

/** The headers of the blocks that are open at the end of the text. It is being typed, so it seldom parses. */
function openBlocks(text: string): string[] {
  const headers: string[] = [];
  const code = text.replaceAll(/"(?:[^"\\\n]|\\.)*"|(?:#|\/\/).*/g, (part) => (/^"[\w-]*"$/.test(part) ? part : ''));
  for (const [, header = '', brace] of code.matchAll(/([^\n{}]*)([{}])|[^\n{}]+/g)) {
    if (brace === '{') headers.push(header.trim());
    else if (brace) headers.pop();
  }
  return headers;
}

const argument = (label: string): Completion => ({ label, apply: `${label} = ` });

async function namesIn(session: Session, text: string, [outer, ...blocks]: string[]): Promise<Completion[]> {
  if (outer === undefined) return TOP_LEVEL.map((label) => ({ label, apply: `${label} ` }));
  if (outer === 'moved') return ['from', 'to'].map(argument);
  const [, type] = RESOURCE.exec(outer) ?? [];
  if (!type || blocks.some((header) => header.includes('='))) return [];
  if (blocks[0] === 'lifecycle') return LIFECYCLE.map(argument);
  const alike = blocks.length > 0 ? [] : text.split(/^(?=\S)/m).filter((block) => RESOURCE.exec(block)?.[1] === type);
  const written = alike
    .flatMap((block) => block.match(/(?<=^ {2})\w+(?=\s*=)/gm) ?? [])
    .filter((name) => !META_ARGUMENTS.includes(name));
  const hints = await session.query('typeArguments', { type, blocks, written });
  return [
    ...hints.map(({ name, forces, isBlock }) => ({
      label: name,
      detail: DETAILS[forces],
      apply: isBlock ? `${name} ` : `${name} = `,
    })),
    ...(blocks.length === 0 ? [...META_ARGUMENTS.map(argument), { label: 'lifecycle', apply: 'lifecycle ' }] : []),
  ];
}

function referencesIn(text: string): Completion[] {
  return Array.from(
    text.matchAll(/^(resource|data|variable)\s+"([\w-]+)"(?:\s+"([\w-]+)")?/gm),
    ([, kind, first, second]) => ({
      label: kind === 'variable' ? `var.${first}` : `${kind === 'data' ? 'data.' : ''}${first}.${second}`,
    }),
  );
}

export function completions(session: Session): CompletionSource {
  return async ({ state, pos, explicit }: CompletionContext): Promise<CompletionResult | null> => {
    const line = state.sliceDoc(state.doc.lineAt(pos).from, pos);
    const [, type] = /^resource\s+"([\w-]*)$/.exec(line) ?? [];
    if (type !== undefined) {
      const options = (await session.query('resourceTypes', type)).map((label) => ({ label }));
      return { from: pos - type.length, options };
    }
    const [word = ''] = /[\w.-]{0,200}$/.exec(line.slice(-200)) ?? [];
    if (!word && !explicit) return null;
    const [from, text] = [pos - word.length, state.doc.toString()];
    if (line.trimStart() === word)
      return { from, options: await namesIn(session, text, openBlocks(text.slice(0, from))), validFor: WORD };
    const isInString = line.split('"').length % 2 === 0 && line.lastIndexOf('${') <= line.lastIndexOf('}');
    if (isInString || line.includes('#') || !/^[a-z]|^$/.test(word)) return null;
    const [, read, typed = ''] = /^([a-z]+_\w+)\.[\w-]+\.(\w*)$/.exec(word) ?? [];
    if (!read) return { from, options: referencesIn(text) };
    const options = (await session.query('typeAttributes', read)).map((label) => ({ label }));
    return { from: pos - typed.length, options, validFor: WORD };
  };
}
