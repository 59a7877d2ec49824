// The stores as this server finds them, and how exactly it has counted.

const INEXACT = ['unchecked', 'by_address', 'evicted'];

function healthView() {
  const { stores, server, namespace, now, advice, scope } = session.health;
  return [
    heading(t('health'), scopeBadge(scope)),
    h('div.cards',
      stores.map(storeCard),
      panel(t('server'), null,
        terms([t('address'), h('code', server)], [t('namespace'), h('code', namespace)], [t('clock'), dateTime(now)]))),
    panel(t('accuracy'), null, shown(readLimits(), ({ items }) => table(['limit', ...INEXACT, 'onFailure'], items.map(inexact)))),
    advice.length > 0 && panel(t('advice'), null, advice.map((text) => h('p', { lang: 'en' }, text))),
  ];
}

const inexact = ({ name, statistics, on_failure }) => [
  limitLink(name),
  ...INEXACT.map((figure) => h(statistics[figure] ? 'b.caveat' : 'span.quiet', number(statistics[figure]))),
  t(`failure.${on_failure}`),
];

/** A store in this process makes no calls. */
function storeCard(store) {
  const calls = 'calls' in store
    ? [
        ...['calls', 'failures', 'outages'].map((figure) => [t(figure), number(store[figure])]),
        [t('mean'), measure(store.mean_millis, 'millisecond')],
        [t('longest'), measure(store.longest_millis, 'millisecond')],
      ]
    : [];
  return h('article.panel', { 'aria-label': store.name },
    h('header', h('h2', t('store')), pill(store.status === 'up' ? 'good' : 'bad', t(store.status))),
    terms([t('address'), h('code', store.name)], [t('counters'), scopeBadge(store.scope)], ...calls));
}

/** What makes the figures doubtful, on every view. */
function alarms() {
  const { health, error } = session;
  const texts = error
    ? [`${explain(error)} ${t('stale', timeOfDay(health.now))}`]
    : health.stores.filter(({ status }) => status === 'down').map(({ name }) => t('storeDown', name));
  return h('div', { role: 'alert' }, texts.map((text) => h('p.alarm', text)));
}
