import { hasPublicFile, readPublicFile } from '../saved/public-files';
import type { Versions } from './versions';

/** Each is a folder of `public/lessons/sources`. The first is where the playground starts. */
export const SETUPS = [
  { name: 'server-and-volume', title: 'A server and its volume', summary: 'Bump an image, and lose the data.' },
  { name: 'network', title: 'A VPC and what is in it', summary: 'One new range replaces everything in it.' },
  { name: 'security-group', title: 'A security group', summary: 'Old and new collide on their name.' },
  { name: 'buckets', title: 'A list of buckets', summary: 'One new item shifts the others.' },
  { name: 'renamed-database', title: 'A renamed database', summary: 'A new address is a new object.' },
  { name: 'founding-case', title: 'No provider needed', summary: 'The engines part on two terraform_data.' },
] as const;

/** An export carries none. */
export function hasSetups(): boolean {
  return hasPublicFile(`lessons/sources/${SETUPS[0].name}/before.tf`);
}

/** `edited` is the file of the set-up that stands for the edited version. */
export async function readSetup(name: string, edited = 'after.tf'): Promise<Versions> {
  const read = async (file: string): Promise<string> => {
    const text = await (await readPublicFile(`lessons/sources/${name}/${file}`)).text();
    // A server may answer for a missing file with its start page.
    if (text.startsWith('<')) throw new Error('This copy of Planwalk lacks it.');
    return text;
  };
  if (!/^[\w-]+$/.test(name)) throw new Error('This copy of Planwalk lacks it.');
  const [before, after] = await Promise.all([read('before.tf'), read(edited)]);
  return { before, after };
}
