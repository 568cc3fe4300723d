import type { TraitTable } from './table';

const TENANT = ['pulsar_tenant'];
const NAMESPACE = ['pulsar_namespace'];

export const OTHER_TRAITS: TraitTable = {
  families: [
    [/^(data\.)?(random|null|time|tls|terraform|archive|template|cloudinit)_/, { local: true, unique: [] }],
    [/^local_(sensitive_)?file$/, { name: 'filename', unique: ['filename'], upserts: true }],
    [/^github_(branch|actions|repository|team_repository|issue)/, { livesIn: { repository: 'github_repository' } }],
    [/^(postgresql|mysql|snowflake)_database$/, { data: 'its tables', unique: ['name'] }],
    [/^(digitalocean|hcloud|linode|docker)_volume$/, { data: 'its contents', refusesWhileHeld: true }],
    [/^cloudflare_(dns_)?record$/, { serves: true, unique: ['name', 'zone_id', 'type', 'content'] }],
    [/^pulsar_(function|sink|source)$/, { serves: true, needs: { tenant: TENANT, namespace: NAMESPACE } }],
    [/^(datadog_(monitor|dashboard)|openstack_.*)$/, { unique: [] }],
  ],
  types: {
    'data.terraform_remote_state': { local: undefined },
    digitalocean_droplet: { serves: true, unique: [] },
    docker_container: { serves: true, unique: ['name'] },
    docker_image: { unique: [], refusesWhileHeld: true },
    docker_network: { unique: ['name'], refusesWhileHeld: true },
    github_repository: { data: 'its commits and issues', unique: ['name'] },
    kafka_topic: { data: 'its messages', unique: ['name'] },
    postgresql_role: { unique: ['name'], refusesWhileHeld: true },
    postgresql_schema: {
      data: 'its tables',
      unique: ['name', 'database'],
      livesIn: { database: 'postgresql_database' },
    },
    pulsar_namespace: { unique: ['namespace', 'tenant'], refusesWhileHeld: true, needs: { tenant: TENANT } },
    pulsar_permission_grant: {
      unique: ['role', 'namespace', 'topic'],
      upserts: true,
      livesIn: { namespace: 'pulsar_namespace', topic: 'pulsar_topic' },
    },
    pulsar_subscription: { data: 'its position', livesIn: { topic_name: 'pulsar_topic' } },
    pulsar_tenant: { unique: ['tenant'], refusesWhileHeld: true },
    pulsar_topic: {
      data: 'its messages',
      unique: ['topic_name', 'namespace', 'tenant', 'topic_type'],
      needs: { tenant: TENANT, namespace: NAMESPACE },
    },
    rabbitmq_queue: { data: 'its messages', unique: ['name', 'vhost'], livesIn: { vhost: 'rabbitmq_vhost' } },
    vault_mount: { name: 'path', data: 'its secrets', unique: ['path'] },
    vault_policy: { unique: ['name'], upserts: true },
  },
};
