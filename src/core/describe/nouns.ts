/** Resources as things: "2 EBS volumes". */
import { at, groupBy } from '../base/collections';
import { listInWords, plural } from '../base/words';
import { plainType } from '../catalog/naming';
import { blockOf, titleOf } from '../model/lookup';
import type { Model } from '../model/model';
import type { InstanceId } from '../model/stack';

const MOST_NAMED_TYPES = 4;
const INITIALS =
  /^(acl|acm|ami|api|cdn|db|dns|ebs|ec2|ecr|ecs|efs|eip|eks|elb|gke|http|iam|ip|kms|lb|mq|msk|nat|rds|s3|sns|sql|sqs|ssl|ssm|tls|url|vm|vpc|vpn|waf)$/;

const VAGUE = /^(group|table|policy|gateway|role)$/;
const PRODUCTS = new Map(
  'BigQuery Bigtable CloudFront CloudWatch DynamoDB ElastiCache Kinesis Kubernetes Lambda Linux MySQL OpenSearch PostgreSQL Redis Redshift Route53 Spanner Windows'
    .split(' ')
    .map((name) => [name.toLowerCase(), name]),
);

/** By address where there are one or two, else "2 EBS volumes", "1 log group and 2 table items", "31 resources". */
export function subjectsInWords(model: Model, ids: readonly InstanceId[]): string {
  return listInWords(subjectPhrases(model, ids));
}

export function subjectPhrases(model: Model, ids: readonly InstanceId[]): string[] {
  if (areNamed(model, ids)) return ids.map((id) => titleOf(model, id));
  const byNoun = groupBy(ids, (id) => nounOf(blockOf(model, id).type));
  if (byNoun.size > MOST_NAMED_TYPES) return [plural(ids.length, 'resource')];
  return Array.from(byNoun, ([noun, members]) => plural(members.length, noun, pluralOf(noun)));
}

export function areNamed(model: Model, ids: readonly InstanceId[]): boolean {
  return ids.length === 1 || (ids.length === 2 && blockOf(model, at(ids, 0)) !== blockOf(model, at(ids, 1)));
}

/** The last two words of a type say what it is, or three where the first of those is as vague as "group". */
export function nounOf(type: string): string {
  const words = plainType(type.replace(/^pulumi_/, ''))
    .split('_')
    .slice(1);
  if (words.length === 0 || (words.length === 1 && /^(data|resource|id)$/.test(at(words, 0))))
    return `${type} resource`;
  if (words.join() === 'lb') return 'load balancer';
  return words
    .slice(VAGUE.test(words.at(-2) ?? '') ? -3 : -2)
    .map((word) => (INITIALS.test(word) ? word.toUpperCase() : (PRODUCTS.get(word) ?? word)))
    .join(' ');
}

function pluralOf(noun: string): string {
  return /(s|x|ch)$/.test(noun) ? `${noun}es` : `${noun.replace(/(?<=[^aeiou])y$/, 'ie')}s`;
}
