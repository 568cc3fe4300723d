/** Makes sure that there are a WebKit and a Firefox for the smoke tests, and a display for them. */
import which from 'which';
import { installWithApt } from './apt';

const PROGRAMS_BY_PACKAGE = {
  'webkit2gtk-driver': ['WebKitWebDriver'],
  'firefox-esr': ['firefox-esr', 'firefox'],
  xvfb: ['xvfb-run'],
  xauth: ['xauth'],
};

const missing = Object.entries(PROGRAMS_BY_PACKAGE)
  .filter(([, programs]) => !programs.some((program) => which.sync(program, { nothrow: true })))
  .map(([name]) => name);
if (missing.length > 0 && !installWithApt(missing)) {
  console.error(`Install what Debian calls ${missing.join(', ')}, and put it on PATH.`);
  process.exitCode = 1;
}
