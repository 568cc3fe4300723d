import type { Traits, TraitTable } from './table';

const NAMED: Traits = { unique: ['name'] };
const UPSERTED: Traits = { unique: ['name'], upserts: true };
const HELD: Traits = { refusesWhileHeld: true };
const NAMED_AND_HELD: Traits = { ...NAMED, ...HELD };
const EMPTIED_FIRST: Traits = { ...HELD, refusesWithChildren: true };
const UNNAMED: Traits = { unique: [] };
const SERVES: Traits = { serves: true };

const ROLE = ['aws_iam_role'];
const POLICY = ['aws_iam_policy'];
const FUNCTION = ['aws_lambda_function'];
const KEY = ['aws_kms_key', 'aws_kms_alias'];
const DESTINATION = [...FUNCTION, 'aws_sqs_queue', 'aws_sns_topic', 'aws_kinesis_stream', 'aws_sfn_state_machine'];

/** One setting of a parent, written with a "put" call. */
function settingOf(argument: string, parent: string, ...further: string[]): Traits {
  return { unique: [...further, argument], upserts: true, livesIn: { [argument]: parent } };
}

function childOf(argument: string, parent: string, ...further: string[]): Traits {
  return { unique: [...further, argument], livesIn: { [argument]: parent } };
}

function store(data: string, name?: string): Traits {
  return name ? { data, name, unique: [name] } : { data, unique: [] };
}

const PER_FUNCTION: Traits = {
  unique: ['function_name', 'qualifier'],
  livesIn: { function_name: 'aws_lambda_function' },
};
const RULE = ['security_group_id', 'from_port', 'to_port'];
const RULE_PEER = ['ip_protocol', 'cidr_ipv4', 'cidr_ipv6', 'prefix_list_id', 'referenced_security_group_id'];

export const AWS_TRAITS: TraitTable = {
  families: [
    [/^aws_s3_bucket_/, { ...settingOf('bucket', 'aws_s3_bucket'), unique: ['bucket', 'name'] }],
    [/^aws_.*_(subnet|parameter|option)_group$/, NAMED_AND_HELD],
    [/^aws_(ami(_copy|_from_instance)?|.*_snapshot|s3_(bucket_)?object)$/, { copiedOnUse: true }],
    [/^aws_fsx_.*_(file_system|volume)$/, store('its files')],
    [/^aws_(rds|docdb|neptune)_cluster$/, store('its databases', 'cluster_identifier')],
    [/^aws_(rds|docdb|neptune)_cluster_instance$/, { ...SERVES, unique: ['identifier'] }],
    [/^aws_(opensearch|elasticsearch)_domain$/, store('its indexes', 'domain_name')],
    [
      /^aws_vpc_security_group_(in|e)gress_rule$/,
      { ...SERVES, unique: [...RULE, ...RULE_PEER], livesIn: { security_group_id: 'aws_security_group' } },
    ],
    [/^data\.aws_(iam_policy_document|arn|partition|region|default_tags|service_principal)$/, { local: true }],
  ],
  types: {
    aws_acm_certificate: { ...UNNAMED, ...HELD },
    aws_acm_certificate_validation: { local: true },
    aws_api_gateway_deployment: { ...UNNAMED, ...HELD },
    aws_api_gateway_rest_api: { ...UNNAMED, ...SERVES },
    aws_api_gateway_stage: { ...childOf('rest_api_id', 'aws_api_gateway_rest_api', 'stage_name'), ...SERVES },
    aws_apigatewayv2_api: { ...UNNAMED, ...SERVES },
    aws_apigatewayv2_route: { ...childOf('api_id', 'aws_apigatewayv2_api', 'route_key'), ...SERVES },
    aws_apigatewayv2_stage: { ...childOf('api_id', 'aws_apigatewayv2_api', 'name'), ...SERVES },
    aws_athena_workgroup: NAMED,
    aws_autoscaling_attachment: { livesIn: { autoscaling_group_name: 'aws_autoscaling_group' } },
    aws_autoscaling_group: { ...NAMED, ...SERVES, needs: { 'launch_template.name': ['aws_launch_template'] } },
    aws_autoscaling_lifecycle_hook: settingOf('autoscaling_group_name', 'aws_autoscaling_group', 'name'),
    aws_autoscaling_policy: settingOf('autoscaling_group_name', 'aws_autoscaling_group', 'name'),
    aws_autoscaling_schedule: settingOf('autoscaling_group_name', 'aws_autoscaling_group', 'scheduled_action_name'),
    aws_backup_vault: store('its recovery points', 'name'),
    aws_cloudformation_stack: NAMED,
    aws_cloudfront_cache_policy: NAMED_AND_HELD,
    aws_cloudfront_distribution: SERVES,
    aws_cloudfront_function: NAMED_AND_HELD,
    aws_cloudfront_origin_access_control: NAMED_AND_HELD,
    aws_cloudtrail: { ...NAMED, needs: { s3_bucket_name: ['aws_s3_bucket'] } },
    aws_cloudwatch_dashboard: { unique: ['dashboard_name'], upserts: true },
    aws_cloudwatch_event_bus: NAMED_AND_HELD,
    aws_cloudwatch_event_rule: {
      ...EMPTIED_FIRST,
      unique: ['name', 'event_bus_name'],
      upserts: true,
      needs: { event_bus_name: ['aws_cloudwatch_event_bus'] },
    },
    aws_cloudwatch_event_target: {
      ...settingOf('rule', 'aws_cloudwatch_event_rule', 'target_id', 'event_bus_name'),
      name: 'target_id',
    },
    aws_cloudwatch_log_group: store('its log events', 'name'),
    aws_cloudwatch_log_metric_filter: settingOf('log_group_name', 'aws_cloudwatch_log_group', 'name'),
    aws_cloudwatch_log_stream: {
      ...childOf('log_group_name', 'aws_cloudwatch_log_group', 'name'),
      data: 'its log events',
    },
    aws_cloudwatch_log_subscription_filter: {
      ...settingOf('log_group_name', 'aws_cloudwatch_log_group', 'name'),
      needs: { destination_arn: DESTINATION, role_arn: ROLE },
    },
    aws_cloudwatch_metric_alarm: { unique: ['alarm_name'], upserts: true },
    aws_codebuild_project: { ...NAMED, spellings: ['/aws/codebuild/{name}'], needs: { service_role: ROLE } },
    aws_codecommit_repository: store('its commits', 'repository_name'),
    aws_cognito_user_pool: store('its users'),
    aws_cognito_user_pool_client: UNNAMED,
    aws_db_instance: {
      ...store('its databases', 'identifier'),
      needs: {
        db_subnet_group_name: ['aws_db_subnet_group'],
        parameter_group_name: ['aws_db_parameter_group'],
        option_group_name: ['aws_db_option_group'],
        replicate_source_db: ['aws_db_instance'],
      },
    },
    aws_dynamodb_contributor_insights: { livesIn: { table_name: 'aws_dynamodb_table' } },
    aws_dynamodb_kinesis_streaming_destination: childOf('table_name', 'aws_dynamodb_table', 'stream_arn'),
    aws_dynamodb_resource_policy: settingOf('resource_arn', 'aws_dynamodb_table'),
    aws_dynamodb_table: store('its items', 'name'),
    aws_dynamodb_table_item: childOf('table_name', 'aws_dynamodb_table', 'item'),
    aws_ebs_snapshot: store('the snapshot'),
    aws_ebs_volume: { ...store('its contents'), ...HELD },
    aws_ecr_lifecycle_policy: settingOf('repository', 'aws_ecr_repository'),
    aws_ecr_repository: store('its images', 'name'),
    aws_ecr_repository_policy: settingOf('repository', 'aws_ecr_repository'),
    aws_ecs_cluster: { ...UPSERTED, ...HELD },
    aws_ecs_cluster_capacity_providers: settingOf('cluster_name', 'aws_ecs_cluster'),
    aws_ecs_service: {
      ...SERVES,
      unique: ['name', 'cluster'],
      needs: { cluster: ['aws_ecs_cluster'], task_definition: ['aws_ecs_task_definition'] },
    },
    // A replacement registers a new revision, and running tasks keep the old one.
    aws_ecs_task_definition: { ...UNNAMED, name: 'family', local: true },
    aws_efs_file_system: { data: 'its files', unique: ['creation_token'], ...HELD },
    aws_efs_mount_target: { ...SERVES, unique: ['subnet_id', 'file_system_id'] },
    aws_eip: { ...HELD, ...SERVES },
    aws_eks_addon: childOf('cluster_name', 'aws_eks_cluster', 'addon_name'),
    aws_eks_access_entry: childOf('cluster_name', 'aws_eks_cluster', 'principal_arn'),
    aws_eks_cluster: { ...store('its workloads', 'name'), ...HELD, spellings: ['/aws/eks/{name}/cluster'] },
    aws_eks_node_group: {
      ...SERVES,
      unique: ['node_group_name', 'cluster_name'],
      needs: { cluster_name: ['aws_eks_cluster'] },
    },
    aws_elasticache_cluster: store('its cached data', 'cluster_id'),
    aws_elasticache_replication_group: store('its cached data', 'replication_group_id'),
    aws_elb: { ...NAMED, ...SERVES },
    aws_glacier_vault: store('its archives', 'name'),
    aws_glue_catalog_database: store('its table definitions', 'name'),
    aws_glue_catalog_table: childOf('database_name', 'aws_glue_catalog_database', 'name'),
    aws_iam_access_key: { ...UNNAMED, livesIn: { user: 'aws_iam_user' } },
    aws_iam_group: { ...NAMED, ...EMPTIED_FIRST },
    aws_iam_group_membership: { ...UNNAMED, needs: { group: ['aws_iam_group'], users: ['aws_iam_user'] } },
    aws_iam_group_policy: settingOf('group', 'aws_iam_group', 'name'),
    aws_iam_group_policy_attachment: {
      ...settingOf('group', 'aws_iam_group', 'policy_arn'),
      needs: { policy_arn: POLICY },
    },
    aws_iam_instance_profile: { ...NAMED, livesIn: { role: 'aws_iam_role' }, outlivesParent: true },
    aws_iam_openid_connect_provider: { unique: ['url'] },
    aws_iam_policy: NAMED_AND_HELD,
    aws_iam_policy_attachment: { ...UNNAMED, needs: { policy_arn: POLICY, roles: ROLE, users: ['aws_iam_user'] } },
    aws_iam_role: { ...NAMED, needs: { managed_policy_arns: POLICY, permissions_boundary: POLICY } },
    aws_iam_role_policy: settingOf('role', 'aws_iam_role', 'name'),
    aws_iam_role_policy_attachment: {
      ...settingOf('role', 'aws_iam_role', 'policy_arn'),
      needs: { policy_arn: POLICY },
    },
    aws_iam_server_certificate: NAMED_AND_HELD,
    aws_iam_user: { ...NAMED, ...EMPTIED_FIRST },
    aws_iam_user_group_membership: { livesIn: { user: 'aws_iam_user' }, needs: { groups: ['aws_iam_group'] } },
    aws_iam_user_policy: settingOf('user', 'aws_iam_user', 'name'),
    aws_iam_user_policy_attachment: {
      ...settingOf('user', 'aws_iam_user', 'policy_arn'),
      needs: { policy_arn: POLICY },
    },
    aws_instance: {
      ...SERVES,
      ...UNNAMED,
      needs: {
        iam_instance_profile: ['aws_iam_instance_profile'],
        key_name: ['aws_key_pair'],
        security_groups: ['aws_security_group'],
        placement_group: ['aws_placement_group'],
      },
    },
    aws_internet_gateway: { ...HELD, ...SERVES },
    aws_key_pair: { name: 'key_name', unique: ['key_name'], copiedOnUse: true },
    aws_kinesis_firehose_delivery_stream: NAMED,
    aws_kinesis_stream: store('its records', 'name'),
    aws_kms_alias: { ...NAMED, spellings: ['{name}'] },
    aws_kms_key: store('the means to decrypt what it encrypted'),
    aws_lambda_alias: { ...childOf('function_name', 'aws_lambda_function', 'name'), ...SERVES },
    aws_lambda_event_source_mapping: {
      ...SERVES,
      unique: ['event_source_arn', 'function_name'],
      needs: { function_name: FUNCTION, event_source_arn: DESTINATION },
    },
    aws_lambda_function: {
      ...SERVES,
      unique: ['function_name'],
      spellings: ['/aws/lambda/{function_name}'],
      needs: { role: ROLE, s3_bucket: ['aws_s3_bucket'], 'dead_letter_config.target_arn': DESTINATION },
    },
    aws_lambda_function_event_invoke_config: { ...PER_FUNCTION, upserts: true },
    aws_lambda_function_url: { ...PER_FUNCTION, ...SERVES },
    aws_lambda_layer_version: { ...UNNAMED, name: 'layer_name', local: true },
    aws_lambda_permission: childOf('function_name', 'aws_lambda_function', 'statement_id', 'qualifier'),
    aws_launch_configuration: NAMED_AND_HELD,
    aws_launch_template: NAMED,
    aws_lb: { ...NAMED, ...SERVES, needs: { 'access_logs.bucket': ['aws_s3_bucket'] } },
    aws_lb_listener: { ...childOf('load_balancer_arn', 'aws_lb', 'port'), ...SERVES },
    aws_lb_listener_rule: { ...childOf('listener_arn', 'aws_lb_listener', 'priority'), ...SERVES },
    aws_lb_target_group: { ...NAMED_AND_HELD, ...SERVES },
    aws_lb_target_group_attachment: settingOf('target_group_arn', 'aws_lb_target_group', 'target_id', 'port'),
    aws_memorydb_cluster: store('its data', 'name'),
    aws_mq_broker: store('its messages', 'broker_name'),
    aws_msk_cluster: store('its topics', 'cluster_name'),
    aws_nat_gateway: SERVES,
    aws_network_acl: HELD,
    aws_network_acl_rule: childOf('network_acl_id', 'aws_network_acl', 'rule_number', 'egress'),
    aws_network_interface: HELD,
    aws_placement_group: NAMED_AND_HELD,
    aws_redshift_cluster: store('its databases', 'cluster_identifier'),
    aws_route: {
      ...childOf('route_table_id', 'aws_route_table', 'destination_cidr_block', 'destination_ipv6_cidr_block'),
      ...SERVES,
    },
    aws_route53_record: { ...childOf('zone_id', 'aws_route53_zone', 'name', 'type', 'set_identifier'), ...SERVES },
    aws_route53_zone: { ...UNNAMED, ...EMPTIED_FIRST, ...SERVES },
    aws_route_table: HELD,
    aws_route_table_association: { unique: ['subnet_id', 'gateway_id'], livesIn: { subnet_id: 'aws_subnet' } },
    aws_s3_bucket: { ...store('its objects', 'bucket'), spellings: ['s3://{bucket}'] },
    aws_s3_bucket_object: { ...settingOf('bucket', 'aws_s3_bucket', 'key'), name: 'key' },
    aws_s3_object: { ...settingOf('bucket', 'aws_s3_bucket', 'key'), name: 'key' },
    aws_secretsmanager_secret: {
      ...store('its secret values', 'name'),
      nameLingers: 'for its recovery window, unless recovery_window_in_days is 0',
    },
    aws_secretsmanager_secret_policy: settingOf('secret_arn', 'aws_secretsmanager_secret'),
    aws_secretsmanager_secret_version: { ...UNNAMED, livesIn: { secret_id: 'aws_secretsmanager_secret' } },
    aws_security_group: { ...HELD, unique: ['name', 'vpc_id'] },
    aws_security_group_rule: {
      ...SERVES,
      unique: [...RULE, 'type', 'protocol', 'cidr_blocks', 'ipv6_cidr_blocks', 'source_security_group_id', 'self'],
      livesIn: { security_group_id: 'aws_security_group' },
    },
    aws_sfn_state_machine: { ...NAMED, ...SERVES },
    aws_sns_topic: UPSERTED,
    aws_sns_topic_policy: settingOf('arn', 'aws_sns_topic'),
    aws_sns_topic_subscription: settingOf('topic_arn', 'aws_sns_topic', 'endpoint', 'protocol'),
    aws_sqs_queue: {
      ...store('its messages', 'name'),
      upserts: true,
      needs: { redrive_policy: ['aws_sqs_queue'] },
    },
    aws_sqs_queue_policy: settingOf('queue_url', 'aws_sqs_queue'),
    aws_sqs_queue_redrive_allow_policy: settingOf('queue_url', 'aws_sqs_queue'),
    aws_sqs_queue_redrive_policy: {
      ...settingOf('queue_url', 'aws_sqs_queue'),
      needs: { redrive_policy: ['aws_sqs_queue'] },
    },
    aws_ssm_document: NAMED,
    aws_ssm_parameter: { ...NAMED, needs: { key_id: KEY } },
    aws_subnet: { ...HELD, unique: ['cidr_block', 'vpc_id'] },
    aws_timestreamwrite_table: { data: 'its records', unique: ['table_name', 'database_name'] },
    aws_volume_attachment: { unique: ['volume_id'], livesIn: { instance_id: 'aws_instance' } },
    aws_vpc: HELD,
    aws_vpc_endpoint: SERVES,
    aws_wafv2_ip_set: { ...HELD, unique: ['name', 'scope'] },
    aws_wafv2_web_acl: { ...HELD, unique: ['name', 'scope'] },
  },
};

/** An ARN's service, where the types that it covers are spelt differently. */
export const ARN_SERVICES = new Map([
  ['elasticloadbalancing', ['lb', 'elb']],
  ['es', ['opensearch', 'elasticsearch']],
  ['events', ['cloudwatch_event']],
  ['firehose', ['kinesis_firehose']],
  ['logs', ['cloudwatch_log']],
  ['rds', ['db', 'rds']],
  ['states', ['sfn']],
]);

/** Services whose ARNs hold a bare name, and the type that it names. */
export const ARN_BARE_TYPES = new Map([
  ['s3', 'aws_s3_bucket'],
  ['sns', 'aws_sns_topic'],
  ['sqs', 'aws_sqs_queue'],
]);
