import { moduleSteps, perObject, remember, type Model } from '../../../src/core/api';

export interface ModuleStep {
  /** `module.cell`. */
  call: string;
  /** `module.cell["a"]`. */
  text: string;
  /** Stands for `text` in fold keys. */
  number: number;
}

/** By instance: the module calls on the way to it. */
export const modulePathsOf = perObject((model: Model): ModuleStep[][] => {
  const steps = new Map<string, ModuleStep>();
  const paths = new Map<string, ModuleStep[]>();
  const pathOf = (moduleAddress: string): ModuleStep[] =>
    moduleSteps(moduleAddress).map(({ name, address }, index, all) => {
      const outer = all[index - 1];
      const text = address.slice(outer ? outer.address.length + 1 : 0);
      return remember(steps, text, () => ({ call: `module.${name}`, text, number: steps.size }));
    });
  return model.instances.map(({ moduleAddress }) => remember(paths, moduleAddress, () => pathOf(moduleAddress)));
});
