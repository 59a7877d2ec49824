// The frame around the views, and the loop that keeps them current.

const POLL_MILLIS = 2000;
const VIEWS = new Map(Object.entries({
  limits: (name) => (name ? limitView(name) : limitsView()),
  keys: keysView,
  overrides: overridesView,
  audit: auditView,
  health: healthView,
}));

let paused = false;

/** From an address such as #audit or #limits=api. */
function route() {
  const [[view, name] = []] = new URLSearchParams(location.hash.slice(1));
  return VIEWS.has(view) ? { view, name } : { view: 'limits', name: '' };
}

const languageButton = () =>
  h('button.plain', { type: 'button', lang: otherLanguage(), onclick: switchLanguage }, t('otherLanguage'));

function masthead(view) {
  const { namespace, server, user } = session.health;
  const tab = (name) => h('a', { href: `#${name}`, 'aria-current': name === view && 'page' }, t(name));
  const onclick = () => {
    paused = !paused;
    redraw();
  };
  const pulse = paused || session.error ? 'still' : 'beating';
  return h('header.masthead',
    h('div.identity', h('b.brand', 'Cupo'), notes(namespace, server)),
    h('nav', [...VIEWS.keys()].map(tab)),
    h('div.actions',
      h(`button.plain.${pulse}`, { type: 'button', title: t('pauseHint'), onclick }, t(paused ? 'paused' : 'live')),
      languageButton(),
      user ? h('span.quiet', user) : button(t('signOut'), () => signOut())));
}

function redraw() {
  const { view, name } = route();
  document.documentElement.lang = language;
  document.title = `${session.health ? name || t(view) : t('signIn')} · Cupo`;
  withReadings(() => {
    const content = session.health
      ? [masthead(view), alarms(), h('main', { 'data-id': `${view}/${name}` }, VIEWS.get(view)(name))]
      : signInView();
    morph(document.getElementById('console'), h('div', { id: 'console' }, content));
  });
}

async function keepPolling() {
  if (session.health && !paused && !document.hidden) await poll();
  setTimeout(keepPolling, POLL_MILLIS);
}

addEventListener('hashchange', () => {
  if (adoptToken()) poll();
  redraw();
  scrollTo(0, 0);
  document.querySelector('h1').focus({ preventScroll: true });
});

adoptToken();
await resume();
redraw();
setTimeout(keepPolling, POLL_MILLIS);
