import { at, causeGroups, nounOf, titleOf, type Analysis, type InstanceId } from '../../src/core/api';
import { presentInstances } from '../worker/resources';
import { causeCard, divergenceCard, findingCard } from './card-branches';
import { instanceBranch, resourceBranches } from './resource-branches';
import { FINDING_NAMES, heading, type Branch } from './rows';

/** A word, and what it may be the plural of. */
function formsOf(word: string): string[] {
  const singulars = [word.replace(/s$/, ''), word.replace(/(?<=s|x|ch)es$/, ''), word.replace(/ies$/, 'y')];
  return [word, ...singulars.filter(({ length }) => length >= SHORTEST_SINGULAR)];
}

/** "aws" and "dns" are no plurals. */
const SHORTEST_SINGULAR = 3;

/** Everything that holds all the words, whatever is filtered or folded. Values are never searched: some are secret. */
export function searchBranches(analysis: Analysis, search: string): Branch[] {
  const wanted = search.trim().toLowerCase();
  const words = wanted.split(/\s+/).map(formsOf);
  const matches = (...texts: string[]): boolean => {
    const text = texts.join(' ').toLowerCase();
    return words.every((forms) => forms.some((form) => text.includes(form)));
  };

  const { model } = analysis;
  const nouns = model.blocks.map(({ type }) => type && nounOf(type));
  const labelAt = (id: InstanceId): string => titleOf(model, id).toLowerCase();
  const found = presentInstances(analysis).filter((id) => {
    const { block, address, moduleAddress, previousAddress = '', urn = '' } = at(model.instances, id);
    // Every URN holds the names of the stack and the project, so only a whole one counts.
    return (
      urn.toLowerCase() === wanted || matches(labelAt(id), address, moduleAddress, previousAddress, at(nouns, block))
    );
  });
  const exact = found.find((id) => labelAt(id) === wanted) ?? -1;
  const others = found.filter((id) => id !== exact);
  const resources = [...(exact < 0 ? [] : [instanceBranch(analysis, exact)]), ...resourceBranches(analysis, others)];
  const differences = analysis.divergences
    .filter(({ title, sentence }) => matches(title, sentence))
    .map((divergence) => divergenceCard(analysis, divergence));
  const findings = analysis.findings
    .filter(({ kind, title, message }) => matches(kind, FINDING_NAMES[kind], title, message))
    .map((finding) => findingCard(analysis, finding));
  const causes = causeGroups(analysis).filter(({ title }) => matches(title));
  const guesses = analysis.guesses
    .filter(({ question }) => matches(question))
    .map(({ id, question }): Branch => ({ key: id, look: 'card', title: question, selection: { kind: 'guess', id } }));

  return [
    ...heading('Resources', resources, others.length + (exact < 0 ? 0 : 1)),
    ...heading('Causes', causes.map(causeCard)),
    ...heading('Differences', differences),
    ...heading('Findings', findings),
    ...heading('Guesses', guesses),
  ];
}
