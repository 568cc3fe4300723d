/** A file that was given, and whether it was used. */
export interface FileNote {
  name: string;
  kind: FileKind;
  /** Why it was set aside. */
  unused?: string;
}

/** The kinds of file, each with the name that messages give it. */
export const FILE_TITLES = {
  plan: 'plan JSON',
  'binary-plan': 'binary plan',
  sources: 'sources',
  graph: 'apply graph',
  catalog: 'catalog',
  state: 'state',
  'state-before': 'state before the apply',
  'state-after': 'state after the apply',
  'state-partial': 'state after a partial apply',
  'apply-log': 'apply log',
  'pulumi-state': 'Pulumi stack export',
  'pulumi-log': 'Pulumi log',
  'pulumi-preview': 'Pulumi preview',
  'pulumi-plan': 'Pulumi saved plan',
};

export type FileKind = keyof typeof FILE_TITLES;
