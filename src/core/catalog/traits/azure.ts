import type { Traits, TraitTable } from './table';

const GROUPED = ['name', 'resource_group_name'];
const HELD: Traits = { unique: GROUPED, refusesWhileHeld: true };
const SERVES: Traits = { unique: GROUPED, serves: true };

function store(data: string): Traits {
  return { data, unique: GROUPED };
}

function storeIn(argument: string, parent: string, data: string): Traits {
  return { data, unique: ['name', argument], livesIn: { [argument]: parent } };
}

export const AZURE_TRAITS: TraitTable = {
  families: [
    [/^azurerm_/, { livesIn: { resource_group_name: 'azurerm_resource_group' } }],
    [/^azurerm_(linux_|windows_)?(virtual_machine(_scale_set)?|web_app|function_app)$/, SERVES],
    [/^azurerm_(mssql|(mysql|postgresql)(_flexible)?)_server$/, { data: 'its databases', unique: ['name'] }],
    [/^azurerm_(private_)?dns_.*_record$/, { serves: true, unique: [...GROUPED, 'zone_name'] }],
    [/^azuread_/, { unique: [] }],
  ],
  types: {
    azurerm_application_gateway: SERVES,
    azurerm_container_registry: { data: 'its images', unique: ['name'] },
    azurerm_cosmosdb_account: { data: 'its databases', unique: ['name'] },
    azurerm_eventhub: { data: 'its events' },
    azurerm_firewall: SERVES,
    azurerm_key_vault: { data: 'its keys and secrets', unique: ['name'] },
    azurerm_key_vault_key: storeIn('key_vault_id', 'azurerm_key_vault', 'the means to decrypt what it encrypted'),
    azurerm_key_vault_secret: { unique: ['name', 'key_vault_id'], livesIn: { key_vault_id: 'azurerm_key_vault' } },
    azurerm_kubernetes_cluster: store('its workloads'),
    azurerm_kubernetes_cluster_node_pool: { serves: true, unique: ['name', 'kubernetes_cluster_id'] },
    azurerm_lb: SERVES,
    azurerm_log_analytics_workspace: store('its logs'),
    azurerm_managed_disk: { ...store('its contents'), refusesWhileHeld: true },
    azurerm_mssql_database: storeIn('server_id', 'azurerm_mssql_server', 'its tables'),
    azurerm_network_interface: HELD,
    azurerm_network_security_group: HELD,
    azurerm_network_security_rule: {
      serves: true,
      unique: [...GROUPED, 'network_security_group_name'],
      livesIn: { network_security_group_name: 'azurerm_network_security_group' },
    },
    azurerm_postgresql_flexible_server_database: storeIn(
      'server_id',
      'azurerm_postgresql_flexible_server',
      'its tables',
    ),
    azurerm_public_ip: HELD,
    azurerm_redis_cache: store('its cached data'),
    azurerm_resource_group: { data: 'all it holds', unique: ['name'] },
    azurerm_role_assignment: { unique: ['principal_id', 'scope', 'role_definition_name'] },
    azurerm_route_table: HELD,
    azurerm_service_plan: HELD,
    azurerm_servicebus_queue: storeIn('namespace_id', 'azurerm_servicebus_namespace', 'its messages'),
    azurerm_storage_account: { data: 'its blobs, files and tables', unique: ['name'] },
    azurerm_storage_container: {
      data: 'its blobs',
      livesIn: { storage_account_name: 'azurerm_storage_account', storage_account_id: 'azurerm_storage_account' },
    },
    azurerm_storage_share: { data: 'its files', livesIn: { storage_account_name: 'azurerm_storage_account' } },
    azurerm_subnet: {
      refusesWhileHeld: true,
      unique: [...GROUPED, 'virtual_network_name'],
      livesIn: { virtual_network_name: 'azurerm_virtual_network' },
    },
    azurerm_virtual_network: HELD,
  },
};
