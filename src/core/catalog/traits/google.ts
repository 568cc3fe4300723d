import type { Traits, TraitTable } from './table';

const NAMED: Traits = { unique: ['name'] };
const HELD: Traits = { refusesWhileHeld: true };
const LOCATED: Traits = { unique: ['name', 'location'] };
const INSTANCE = { instance: 'google_sql_database_instance' };
const SOFT_DELETED = 'for 30 days';

export const GOOGLE_TRAITS: TraitTable = {
  families: [
    [/^google_compute_/, { ...HELD, unique: ['name', 'zone'] }],
    [/^google_compute_.*(instance|manager|forwarding_rule|backend_service|firewall|route|nat)$/, { serves: true }],
    [/^google_compute_(image|snapshot)$/, { copiedOnUse: true }],
    [/^google_.*_iam_(member|binding|policy)$/, { upserts: true }],
    [/^google_cloud_run_(v2_)?service$|^google_cloudfunctions2?_function$/, { ...LOCATED, serves: true }],
    [/^data\.google_iam_policy$/, { local: true }],
  ],
  types: {
    google_artifact_registry_repository: { data: 'its artifacts', unique: ['repository_id', 'location'] },
    google_bigquery_dataset: { data: 'its tables', unique: ['dataset_id'] },
    google_bigquery_table: {
      data: 'its rows',
      unique: ['table_id', 'dataset_id'],
      livesIn: { dataset_id: 'google_bigquery_dataset' },
    },
    google_bigtable_instance: { ...NAMED, data: 'its tables' },
    google_compute_disk: { data: 'its contents' },
    google_compute_firewall: { needs: { network: ['google_compute_network'] } },
    google_compute_region_disk: { data: 'its contents' },
    google_compute_router_nat: { unique: ['name', 'router'], livesIn: { router: 'google_compute_router' } },
    google_compute_subnetwork: { needs: { network: ['google_compute_network'] } },
    google_container_cluster: { ...LOCATED, data: 'its workloads' },
    google_container_node_pool: {
      serves: true,
      unique: ['name', 'cluster', 'location'],
      livesIn: { cluster: 'google_container_cluster' },
    },
    google_dns_managed_zone: { ...NAMED, ...HELD, refusesWithChildren: true },
    google_dns_record_set: {
      serves: true,
      unique: ['name', 'type', 'managed_zone'],
      livesIn: { managed_zone: 'google_dns_managed_zone' },
    },
    google_filestore_instance: { ...LOCATED, data: 'its files' },
    google_firestore_database: { ...NAMED, data: 'its documents' },
    google_iam_workload_identity_pool: {
      name: 'workload_identity_pool_id',
      unique: ['workload_identity_pool_id'],
      nameLingers: SOFT_DELETED,
    },
    google_kms_crypto_key: {
      data: 'the means to decrypt what it encrypted',
      unique: ['name', 'key_ring'],
      nameLingers: 'for good',
    },
    google_kms_key_ring: { ...LOCATED, nameLingers: 'for good' },
    google_project: { name: 'project_id', unique: ['project_id'], data: 'all it holds', nameLingers: 'for good' },
    google_project_iam_binding: { unique: ['role', 'condition'] },
    google_project_iam_custom_role: { unique: ['role_id'] },
    google_project_iam_member: {
      unique: ['member', 'role', 'condition'],
      livesIn: { member: 'google_service_account' },
    },
    google_project_service: { unique: ['service'], upserts: true },
    google_pubsub_subscription: {
      ...NAMED,
      data: 'its backlog',
      livesIn: { topic: 'google_pubsub_topic' },
      outlivesParent: true,
    },
    google_pubsub_topic: NAMED,
    google_redis_instance: { ...NAMED, data: 'its cached data' },
    google_secret_manager_secret: { data: 'its versions', unique: ['secret_id'] },
    google_service_account: {
      unique: ['account_id'],
      spellings: [
        '{account_id}@{project}.iam.gserviceaccount.com',
        'serviceAccount:{account_id}@{project}.iam.gserviceaccount.com',
      ],
    },
    google_spanner_database: { data: 'its tables', unique: ['name', 'instance'] },
    google_sql_database: { data: 'its tables', unique: ['name', 'instance'], livesIn: INSTANCE },
    google_sql_database_instance: { ...NAMED, data: 'its databases' },
    google_sql_user: { unique: ['name', 'instance', 'host'], upserts: true, livesIn: INSTANCE },
    google_storage_bucket: { ...NAMED, data: 'its objects', spellings: ['gs://{name}'] },
    google_storage_bucket_object: {
      unique: ['name', 'bucket'],
      upserts: true,
      livesIn: { bucket: 'google_storage_bucket' },
    },
  },
};
