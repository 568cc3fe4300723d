/** Every field of a type, at any depth, as a dotted path. */
type Fields<T> = T extends string | number | boolean | null | undefined
  ? never
  : T extends readonly (infer Item)[]
    ? Fields<Item>
    : {
        [Name in keyof T & string]-?: string extends Name
          ? `*.${Fields<T[Name]>}`
          : Name | `${Name}.${Fields<T[Name]>}`;
      }[keyof T & string];

type Surplus<From, To> = Exclude<Fields<From>, Fields<To>>;

/**
 * An assignment that refuses any field which `To` lacks, even one that came by a spread. So a field that is renamed or
 * added on one side of the saved format does not compile until the other side has a place for it.
 */
export function exactly<To>(): <From extends To>(
  value: From & ([Surplus<From, To>] extends [never] ? unknown : { surplus: Surplus<From, To> }),
) => To {
  return (value) => value;
}
