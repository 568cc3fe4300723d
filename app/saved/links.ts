import { LINK_VERSION, parseLink, type LinkParts } from '../../src/core/api';
import { query } from '../store/query';
import { updateSettings, useSession } from '../store/session';
import { tell } from './notice';
import { presentView, restoreView } from './work';

export async function linkToPresentView(): Promise<string> {
  const fragment = await query('linkTo', { settings: useSession.getState().settings, view: presentView() });
  return new URL(fragment, location.href).href;
}

/** The link in the address bar, which stays there until its plan is open. */
export function waitingLink(): LinkParts | null {
  return parseLink(location.hash);
}

function spendLink(): void {
  history.replaceState(history.state, '', location.href.replace(/#.*/, ''));
}

export async function followLink(): Promise<void> {
  const link = waitingLink();
  if (!link) return;
  if (link.version !== LINK_VERSION) {
    spendLink();
    return tell({ text: 'This link was made by a newer Planwalk, so its view cannot be restored.' });
  }
  if (!useSession.getState().overview) {
    return tell({
      text: 'This link holds a view, and no plan. Open the same plan or its export, and the view follows.',
    });
  }
  if (link.fingerprint !== (await query('fingerprint'))) {
    return tell({ text: 'This link was made for another plan. Open that one to see its view.' });
  }
  const linked = await query('linkedView', link);
  spendLink();
  if (!linked) return tell({ text: 'This link is incomplete or damaged, so its view cannot be restored.' });
  await updateSettings(linked.settings);
  restoreView(linked.view);
}
