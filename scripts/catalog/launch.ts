import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startMockCloud } from './mock-cloud';
import { Provider } from './plugin/provider';
import type { ProviderSetup } from './providers';

// Left alone, the SDKs write several lines of trace for every attribute of every call.
const LOGGERS = ['SDK', 'SDK_PROTO', 'SDK_FRAMEWORK', 'SDK_HELPER_SCHEMA', 'SDK_MUX'];

/** Runs a provider against the mock cloud, with an empty home and none of the caller's variables or credentials. */
export async function withProvider(
  name: string,
  setup: ProviderSetup,
  binary: string,
  work: (provider: Provider) => Promise<void>,
): Promise<void> {
  const home = mkdtempSync(join(tmpdir(), 'planwalk-catalog-'));
  const cloud = await startMockCloud(home);
  const silence = [...LOGGERS, `PROVIDER_${name.toUpperCase()}`].map((logger) => [`TF_LOG_${logger}`, 'off']);
  let provider: Provider | undefined;
  try {
    provider = await Provider.start({
      binary,
      config: setup.config?.(cloud) ?? {},
      environment: {
        HOME: home,
        TMPDIR: home,
        // Calls come one at a time, and the default collector would take most of the processor.
        GOMAXPROCS: '1',
        GOGC: '300',
        ...Object.fromEntries(silence),
        ...cloud.environment,
        ...setup.environment?.(cloud),
      },
      countCloudRequests: cloud.countRequests,
    });
    await work(provider);
  } finally {
    provider?.stop();
    cloud.close();
    rmSync(home, { recursive: true, force: true });
  }
}
