// Signing in. The token lasts as long as the tab, and is no cookie, so no other site can make the browser send it.

const TOKEN_IN_ADDRESS = '#token=';

/** Takes the token of an address such as /cupo/admin#token=…, and keeps it out of the tab's history. */
function adoptToken() {
  if (!location.hash.startsWith(TOKEN_IN_ADDRESS)) return false;
  sessionStorage.setItem(TOKEN, location.hash.slice(TOKEN_IN_ADDRESS.length));
  history.replaceState(null, '', location.pathname);
  return true;
}

/** Asks whether the credentials that the browser has will do. Having none yet is no error. */
async function resume() {
  const hadToken = sessionStorage.getItem(TOKEN) !== null;
  if (hadToken || document.body.dataset.byAccount === 'true') await poll();
  if (!hadToken && session.error?.status === 401) session.error = null;
}

function signInView() {
  const { byToken, byAccount } = document.body.dataset;
  const onsubmit = submitted(({ token }) => {
    sessionStorage.setItem(TOKEN, token);
    poll();
  });
  return h('main.sign-in', { 'data-id': 'sign-in' },
    h('form.panel', { onsubmit },
      h('header', h('h1.brand', 'Cupo'), languageButton()),
      quiet(t('signInHint')),
      byToken === 'true' && [
        field(t('token'), h('input', { name: 'token', type: 'password', required: true, pattern: '\\s*[!-~]+\\s*', autofocus: true })),
        h('button.primary', t('signIn')),
      ],
      byAccount === 'true' && h('a.button', { href: `${BASE}?sign-in` }, t('withAccount')),
      h('p.error', { role: 'alert' }, session.error && explain(session.error))));
}
