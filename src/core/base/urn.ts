/** `type` is the resource's own, without its parents'. */
export function parseUrn(urn: string): { type: string; name: string } | null {
  // A name can hold `::` inside a quoted key, so it is all that follows the third.
  const [, types, name] = /^urn:pulumi:.*?::.*?::(.*?)::(.*)$/s.exec(urn) ?? [];
  if (types === undefined || name === undefined) return null;
  return { type: types.slice(types.lastIndexOf('$') + 1), name };
}

/** `aws:ec2/instance:Instance` is printed as `aws:ec2:Instance`. Kubernetes keeps its version. */
export function shortToken(token: string): string {
  const [provider, module = '', name] = token.split(':');
  const [service, file] = module.split('/');
  return name !== undefined && file?.toLowerCase() === name.toLowerCase() ? `${provider}:${service}:${name}` : token;
}
