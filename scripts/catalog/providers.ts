import type { MockCloud } from './mock-cloud';
import type { ValueObject } from './values';

export interface ProviderSetup {
  version: string;
  /** Dummy credentials, and every look-up switched off that can be. */
  config?: (cloud: MockCloud) => ValueObject;
  environment?: (cloud: MockCloud) => Record<string, string>;
}

const DUMMY_UUID = '00000000-0000-4000-8000-000000000000';

export const PROVIDERS: Record<string, ProviderSetup> = {
  aws: {
    version: '6.46.0',
    config: () => ({
      region: 'us-east-1',
      access_key: 'dummy',
      secret_key: 'dummy',
      max_retries: 1,
      skip_credentials_validation: true,
      skip_metadata_api_check: 'true',
      skip_region_validation: true,
      skip_requesting_account_id: true,
    }),
    environment: (cloud) => ({ AWS_EC2_METADATA_DISABLED: 'true', AWS_ENDPOINT_URL: cloud.httpUrl }),
  },
  azurerm: {
    version: '4.74.0',
    config: (cloud) => ({
      features: [{}],
      metadata_host: cloud.httpsHost,
      subscription_id: DUMMY_UUID,
      tenant_id: DUMMY_UUID,
      client_id: DUMMY_UUID,
      client_secret: 'dummy',
      use_cli: false,
      use_msi: false,
      resource_provider_registrations: 'none',
    }),
    environment: () => ({ ARM_PROVIDER_ENHANCED_VALIDATION: 'false' }),
  },
  google: {
    version: '7.33.0',
    config: () => ({ project: 'made-up', region: 'us-central1', zone: 'us-central1-a', access_token: 'dummy' }),
  },
  kubernetes: { version: '3.1.0', config: (cloud) => ({ host: cloud.httpUrl }) },
  local: { version: '2.9.0' },
  null: { version: '3.3.0' },
  random: { version: '3.9.0' },
  time: { version: '0.14.0' },
  tls: { version: '4.3.0' },
};
