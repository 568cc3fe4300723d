import { LINK_VERSION, parseLink } from '../../src/core/api';
import { formatRoute, parseRoute, withFragment } from '../session/route';
import type { Session } from '../session/session';

export async function linkToPresentView(session: Session): Promise<string> {
  const { analysis, view, environment } = session;
  const fragment = await session.query('linkTo', { settings: analysis.state.settings, view: view.toSaved() });
  const { href, hash } = environment.location;
  const route = parseRoute(hash);
  // A path on this disk is of use to nobody else, and names the sender's folders.
  const page = href.replace(/^file:[^#]*\//, '');
  // Anyone can open an example, so its link needs no files.
  return withFragment(page, formatRoute(route && 'example' in route ? route : null, fragment));
}

/** The link in the address bar stays there until its plan is open. */
export async function followLink(session: Session): Promise<void> {
  const { location, history } = session.environment;
  const link = parseLink(location.hash);
  if (!link) return;
  const say = (text: string): void => session.notify({ text });
  const dropLink = (): void =>
    history.replaceState(history.state, '', withFragment(location.href, formatRoute(parseRoute(location.hash))));
  if (link.version !== LINK_VERSION) {
    dropLink();
    return say('This link was made by a newer Planwalk, so its view cannot be restored.');
  }
  if (!session.analysis.state.overview)
    return say('This link holds a view, and no plan. Open the same plan or its export, and the view follows.');
  if (link.fingerprint !== (await session.query('fingerprint')))
    return say('This link was made for another plan. Open that one to see its view.');
  const linked = await session.query('linkedView', link);
  dropLink();
  if (!linked) return say('This link is incomplete or damaged, so its view cannot be restored.');
  await session.analysis.editSettings(linked.settings);
  session.view.restore(linked.view);
}
