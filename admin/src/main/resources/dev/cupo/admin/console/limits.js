// All the limits at a glance, and each one in full.

const STATISTICS = ['allowed', 'refused', 'shadow_refused', 'near_limit', 'unchecked', 'by_address', 'evicted'];

let limitFilter = '';

const isRefusing = (limit) => recent(limit, 'refused', 60) > 0;

function modePill({ mode }, refusing) {
  if (mode !== 'enforce') return pill(mode, t(`mode.${mode}`));
  return refusing && pill('bad', t('refusing'));
}

const keyOf = ({ key }) => key.map((fact) => (fact === 'global' ? t('everyone').toLowerCase() : fact)).join(' + ');

function limitsView() {
  const reading = readLimits();
  const oninput = (event) => {
    limitFilter = event.target.value;
    redraw();
  };
  return [
    heading(t('limits'),
      scopeBadge('server'),
      h('input', { type: 'search', value: limitFilter, placeholder: t('filter'), 'aria-label': t('filter'), oninput }),
      spanChooser()),
    shown(reading, ({ items }) => [
      verdict(items),
      h('div.columns.overview',
        limitCards(items),
        h('div.stack',
          refusedKeys('refusals'),
          items.some(({ mode }) => mode === 'shadow') && refusedKeys('shadow-refusals'),
          latestChanges())),
    ]),
  ];
}

function verdict(limits) {
  const refusing = limits.filter(isRefusing);
  const entry = (limit) => h('span', limitLink(limit.name), ' ', h('b', number(recent(limit, 'refused', 60))));
  if (!session.health.counting) return h('p.banner', t('notCounting'));
  return refusing.length ? h('p.banner.bad', h('b', t('refusingNow')), refusing.map(entry)) : h('p.banner.good', t('calm'));
}

/** Those that have refused come first. Within a group the order is fixed, so that cards seldom move. */
function limitCards(limits) {
  const wanted = limitFilter.trim().toLowerCase();
  const group = (limit) => (recent(limit, 'refused') ? 0 : recent(limit, 'shadow_refused') ? 1 : 2);
  const cards = limits
    .filter(({ name, paths }) => [name, ...paths].some((text) => text.toLowerCase().includes(wanted)))
    .sort((one, other) => group(one) - group(other))
    .map((limit) =>
      h('article.panel', { 'aria-label': limit.name },
        h('header', h('h2', limitLink(limit.name)), modePill(limit, isRefusing(limit))),
        notes(allowance(limit), keyOf(limit)),
        chart(limit)));
  return cards.length ? h('div.cards', cards) : quiet(t('noLimits'));
}

function limitView(name) {
  const limit = limitNamed(name);
  if (!limit) return [heading(name), shown(readLimits(), () => quiet(t('noLimits')))];
  const { statistics } = limit;
  return [
    heading(name, modePill(limit, isRefusing(limit)), spanChooser(), newOverrideButton(name)),
    h('div.columns',
      h('div.stack',
        panel(t('traffic'), statistics.scope, chart(limit, { detailed: true })),
        h('div.cards.ragged',
          refusedKeys(limit.mode === 'shadow' ? 'shadow-refusals' : 'refusals', name),
          heaviestKeys(name))),
      h('div.stack',
        panel(t('policy'), null, policyOf(limit)),
        panel(t('sinceStart'), statistics.scope,
          terms(...STATISTICS.map((figure) => [t(figure), number(statistics[figure])]))))),
  ];
}

function policyOf(limit) {
  const codes = (texts) => texts.map((text) => h('div', h('code', text)));
  const quotas = Object.entries(limit.quotas).flatMap(([fact, byValue]) =>
    Object.entries(byValue).map(([value, units]) => [caller({ facts: { [fact]: value } }), allowance(limit, units)]));
  return terms(
    [t('quota'), allowance(limit)],
    ...quotas,
    limit.window && [t('window'), t(`window.${limit.window}`)],
    [t('key'), keyOf(limit)],
    [t('paths'), limit.paths.length ? codes(limit.paths) : t('byCode')],
    limit.except.length > 0 && [t('except'), codes(limit.except)],
    limit.ban_seconds > 0 && [t('ban'), duration(limit.ban_seconds, 'long')],
    [t('store'), h('code', limit.store)],
    [t('onFailure'), t(`failure.${limit.on_failure}`)]);
}
