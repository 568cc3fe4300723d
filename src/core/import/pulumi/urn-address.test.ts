import { expect, test } from 'vitest';
import { parseAddress } from '../../base/address';
import { addressOfUrn } from './urn-address';

test.each([
  ['aws:index/ebsVolume:EbsVolume::store["a.b::c"]', 'aws_ebs_volume.store["a.b::c"]'],
  ['components:index:Net$aws:index/subnet:Subnet::net["a"].s[0]', 'module.net["a"].aws_subnet.s[0]'],
  ['random:index/randomId:RandomId::x', 'random_id.x'],
  ['pulumi:index:Stash::b', 'terraform_data.b'],
  ['aws:ec2/instance:Instance::web', 'aws_ec2_instance.web'],
  ['aws:s3/bucket:Bucket::www.example.org', 'aws_s3_bucket.resource["www.example.org"]'],
  ['kubernetes:apps/v1:Deployment::default/"web"', 'kubernetes_apps_deployment.resource["default/\\"web\\""]'],
])('%s is called %s', (urn, address) => {
  expect(addressOfUrn(`urn:pulumi:dev::shop::${urn}`)).toBe(address);
  expect(parseAddress(address)).not.toBeNull();
});
