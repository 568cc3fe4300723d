import { Builder, type WebDriver } from 'selenium-webdriver';
import { DriverService } from 'selenium-webdriver/remote/index.js';
import { findFreePort } from 'selenium-webdriver/net/portprober.js';
import which from 'which';

const BROWSERS = {
  // An automated WebKit session is a private one.
  WebKit: { driver: 'WebKitWebDriver', capabilities: () => ({ browserName: 'MiniBrowser' }) },
  Firefox: {
    driver: 'geckodriver',
    capabilities: () => ({
      browserName: 'firefox',
      'moz:firefoxOptions': {
        binary: which.sync('firefox-esr', { nothrow: true }) ?? which.sync('firefox'),
        args: ['-headless'],
      },
    }),
  },
};

export const BROWSER_NAMES = Object.keys(BROWSERS) as (keyof typeof BROWSERS)[];

/** Starts the browser, and ends it and its driver once `drive` is done. */
export async function withBrowser(
  name: keyof typeof BROWSERS,
  drive: (browser: WebDriver) => Promise<void>,
): Promise<void> {
  const { driver, capabilities } = BROWSERS[name];
  const port = await findFreePort();
  const service = new DriverService(which.sync(driver), { port, loopback: true, args: [`--port=${port}`] });
  try {
    const browser = await new Builder()
      .usingServer(await service.start())
      .withCapabilities(capabilities())
      .build();
    await browser.manage().window().setRect({ width: 1280, height: 900 });
    await drive(browser).finally(() => browser.quit());
  } finally {
    await service.kill();
  }
}
