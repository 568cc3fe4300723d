import { describe, expect, it } from 'vitest';
import { measuredTypes } from '../load';
import { loadBridgedTypes, type BridgedType } from './types';

const bridged = async (token: string): Promise<BridgedType | undefined> => (await loadBridgedTypes([token])).get(token);

describe('loadBridgedTypes', () => {
  it.each([
    ['aws:ec2/instance:Instance', 'aws_instance'],
    ['aws:rds/instance:Instance', 'aws_db_instance'],
    ['aws:ssm/parameter:Parameter', 'aws_ssm_parameter'],
    ['aws:elasticache/cluster:Cluster', 'aws_elasticache_cluster'],
    ['aws:s3/bucketV2:BucketV2', 'aws_s3_bucket'],
    ['aws:s3/bucketVersioningV2:BucketVersioningV2', 'aws_s3_bucket_versioning'],
    ['aws:s3/bucketObjectv2:BucketObjectv2', 'aws_s3_object'],
    ['aws:alb/loadBalancer:LoadBalancer', 'aws_alb'],
    ['aws:elb/loadBalancer:LoadBalancer', 'aws_elb'],
    ['aws:elasticloadbalancingv2/loadBalancer:LoadBalancer', 'aws_lb'],
    ['azure:storage/account:Account', 'azurerm_storage_account'],
    ['azure:core/resourceGroup:ResourceGroup', 'azurerm_resource_group'],
    ['gcp:sql/databaseInstance:DatabaseInstance', 'google_sql_database_instance'],
    ['gcp:projects/iAMMember:IAMMember', 'google_project_iam_member'],
    ['kubernetes:core/v1:PersistentVolumeClaim', 'kubernetes_persistent_volume_claim_v1'],
    ['kubernetes:autoscaling/v2:HorizontalPodAutoscaler', 'kubernetes_horizontal_pod_autoscaler_v2'],
    ['random:index/randomPassword:RandomPassword', 'random_password'],
    ['tls:index/privateKey:PrivateKey', 'tls_private_key'],
    ['aws:index/route53Record:Route53Record', 'aws_route53_record'],
    ['acme:index/bigServer:BigServer', 'acme_big_server'],
    ['pulumi:index:Stash', 'terraform_data'],
  ])('takes %s for %s', async (token, type) => {
    expect((await bridged(token))?.type).toBe(type);
  });

  it.each([
    'azure-native:storage:StorageAccount',
    'azure:sql/sqlServer:SqlServer',
    'aws:s3:Bucket',
    'aws:s3:BucketEventSubscription',
    'kubernetes:core/v1:Node',
    'kubernetes:core/v1:PodList',
    'kubernetes:apps/v1:DeploymentPatch',
    'pulumi:providers:aws',
    'aws:constructor',
    '',
  ])('has no counterpart for "%s"', async (token) => {
    expect(await bridged(token)).toBeUndefined();
  });

  it('renames properties for the SDK, and not for the dynamic bridge', async () => {
    expect((await bridged('aws:lambda/function:Function'))?.renamed).toEqual({ name: 'function_name' });
    expect((await bridged('aws:lambda/permission:Permission'))?.renamed).toEqual({ function: 'function_name' });
    expect((await bridged('aws:apigateway/stage:Stage'))?.renamed).toEqual({ restApi: 'rest_api_id' });
    expect((await bridged('aws:index/lambdaFunction:LambdaFunction'))?.renamed).toEqual({});
  });

  it.each(['aws', 'azurerm', 'google', 'kubernetes'])(
    'spells each dynamically bridged type of %s',
    async (provider) => {
      const types = await measuredTypes(provider);
      const tokens = types.map((type) => {
        const name = type.slice(provider.length).replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
        return `${provider}:index/${name.replace(/^./, (letter) => letter.toLowerCase())}:${name}`;
      });
      const found = await loadBridgedTypes(tokens);
      expect(types.length).toBeGreaterThan(0);
      expect(tokens.map((token) => found.get(token)?.type)).toEqual(types);
    },
  );
});
