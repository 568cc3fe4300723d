import type { Catalog } from '../model/type-facts';

/** The one type that needs no provider, so there is no binary to measure. */
export const TERRAFORM_DATA = 'terraform_data';

/** Facts that follow from what a type is for, and that measuring `replace_paths` cannot show. */
export const STATED_FACTS: Catalog = {
  [TERRAFORM_DATA]: {
    forcesReplacement: ['triggers_replace'],
    changesOnReplace: ['id'],
    derivedFrom: { output: ['input'] },
  },
  null_resource: { changesOnReplace: ['id'] },
  random_id: { changesOnReplace: ['id', 'hex', 'dec', 'b64_std', 'b64_url'] },
  random_password: { changesOnReplace: ['result', 'bcrypt_hash'] },
  random_pet: { changesOnReplace: ['id'] },
  random_string: { changesOnReplace: ['id', 'result'] },
  random_uuid: { changesOnReplace: ['id', 'result'] },
};
