import { perObject } from '../../base/collections';
import { narrowed, type Directory } from './directory';
import { nameAt, type Subject } from './subjects';

/** An ARN's service, where the types that it covers are spelt differently. */
const ARN_SERVICES = new Map([
  ['elasticloadbalancing', ['lb', 'elb']],
  ['es', ['opensearch', 'elasticsearch']],
  ['events', ['cloudwatch_event']],
  ['firehose', ['kinesis_firehose']],
  ['logs', ['cloudwatch_log']],
  ['rds', ['db', 'rds']],
  ['states', ['sfn']],
]);

/** Services whose ARNs hold a bare name, and the type that it names. */
const ARN_BARE_TYPES = new Map([
  ['s3', 'aws_s3_bucket'],
  ['sns', 'aws_sns_topic'],
  ['sqs', 'aws_sqs_queue'],
]);

const ARN = /^arn:aws[a-z-]*:([a-z0-9-]+):([^:]*):([^:]*):(.+)$/;
const ARNS_IN_TEXT = /arn:aws[a-z-]*:[^\s"',\\]+/g;
const PRINCIPALS = /"Principal"\s*:\s*\{[^{}]*\}/g;
const MOST_PARTS = 12;

/** The accounts that this plan's own objects are in. Empty on a first apply. */
const accountsOf = perObject((directory: Directory) => {
  const accounts = new Set<string>();
  for (const { naming, before } of directory.subjects) {
    const account = naming.managed ? ARN.exec(nameAt(before, 'arn') ?? '')?.[3] : undefined;
    if (account) accounts.add(account);
  }
  return accounts;
});

/** The objects that an ARN names, judged by its service, kind, name, region and account. */
export function namedByArn(directory: Directory, arn: string): Subject[] {
  const [, service, region, account, resource] = ARN.exec(innermost(arn)) ?? [];
  if (!service || !resource || account === 'aws') return [];
  const bareType = ARN_BARE_TYPES.get(service);
  const [, kind = '', rest = resource] = bareType ? [] : (/^([^:/]+)[:/](.+)$/.exec(resource) ?? []);
  const fits = (type: string): boolean => (bareType ? type === bareType : isOfKind(type, service, kind));

  for (const name of namesIn(rest, service)) {
    const found = [...(directory.byName.get(name) ?? [])]
      .flatMap(([type, subjects]) => (fits(type) ? narrowed(subjects, () => [region]) : []))
      .filter(
        (subject) => !region || region === '*' || (nameAt(subject[directory.state], 'region') ?? region) === region,
      );
    if (found.length > 0) return isOwnAccount(directory, account) ? found : [];
  }
  return [];
}

/** API Gateway wraps a function's ARN in one of its own. */
function innermost(arn: string): string {
  return arn.slice(arn.lastIndexOf('arn:aws'));
}

function isOwnAccount(directory: Directory, account: string | undefined): boolean {
  const accounts = accountsOf(directory);
  return !account || account === '*' || accounts.size === 0 || accounts.has(account);
}

function isOfKind(type: string, service: string, kind: string): boolean {
  const prefixes = ARN_SERVICES.get(service) ?? [service.replaceAll('-', '')];
  const ending = kind.replaceAll('-', '').toLowerCase();
  return prefixes.some((prefix) => type.startsWith(`aws_${prefix}`)) && type.replaceAll('_', '').endsWith(ending);
}

/** A name may be followed by an index, an alias or a wildcard. In IAM it follows a path instead. */
function namesIn(rest: string, service: string): string[] {
  if (service === 'iam') return [rest.slice(rest.lastIndexOf('/') + 1)];
  const parts = rest.split(/(?=[:/])/, MOST_PARTS);
  const names = parts.map((_, dropped) => parts.slice(0, parts.length - dropped).join(''));
  return service === 'ssm' ? [`/${rest}`, rest] : names;
}

/** The ARNs inside a document. IAM checks that a policy's principals exist, but not its resources. */
export function arnsIn(text: string): { arn: string; principal: boolean }[] {
  const principals = new Set(text.match(PRINCIPALS)?.flatMap((block) => block.match(ARNS_IN_TEXT) ?? []));
  return [...new Set(text.match(ARNS_IN_TEXT))].map((arn) => ({ arn, principal: principals.has(arn) }));
}
