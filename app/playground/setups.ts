import { readPublicFile } from '../saved/public-files';
import type { Versions } from './versions';

/** Each is a folder of `public/lessons/sources`. The first is where the playground starts. */
export const SETUPS = [
  { name: 'server-and-volume', title: 'A server and its volume', summary: 'Bump an image, and lose the data.' },
  { name: 'network', title: 'A VPC with subnets', summary: 'One new range replaces everything in it.' },
  { name: 'security-group', title: 'A security group', summary: 'Old and new collide on their name.' },
  { name: 'buckets', title: 'A list of buckets', summary: 'One new item shifts the others.' },
  { name: 'renamed-database', title: 'A renamed database', summary: 'A new address is a new object.' },
  { name: 'founding-case', title: 'No provider needed', summary: 'The engines part on two terraform_data.' },
] as const;

export async function readSetup(name: string): Promise<Versions> {
  const read = async (file: string): Promise<string> =>
    (await readPublicFile(`lessons/sources/${name}/${file}`)).text();
  const [before, after] = await Promise.all([read('before.tf'), read('after.tf')]);
  return { before, after };
}
