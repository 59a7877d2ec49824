// Overrides, and the trail of every change.

const newOverrideButton = (limit) =>
  readLimits().answer?.items.some(({ name, overridable }) => overridable && name === (limit ?? name)) &&
  button(t('newOverride'), () => setOverride({ limit }), 'primary');

function overridesView() {
  const row = (override) => {
    const limit = limitNamed(override.limit);
    return [
      limitLink(override.limit),
      caller({ facts: { [override.fact]: override.value } }),
      h('b', limit ? allowance(limit, override.quota) : quota(override.quota)),
      override.until ? moment(override.until) : t('never'),
      override.who,
      override.why,
      button(t('remove'), () => removeOverride(override)),
    ];
  };
  return [
    heading(t('overrides'), newOverrideButton()),
    listPanel({
      title: t('inForce'),
      path: 'overrides',
      size: 25,
      none: t('overrides.none'),
      draw: (items) => table(['limit', 'caller', 'quota', 'ends', 'who', 'why', 'actions'], items.map(row)),
    }),
  ];
}

/** The trail writes the detail of an override as "900", "unlimited" or "900 until 2030-01-31T18:00:00Z". */
function granted(detail) {
  const [units, until] = detail.split(' until ');
  const figure = t('quotaOf', quota(units === 'unlimited' ? units : Number(units)).toLowerCase());
  return until ? t('until', figure, dateTime(until)) : figure;
}

function auditView() {
  const row = (entry) => [
    h('time', { datetime: entry.at }, dateTime(entry.at)),
    [h('b', t(`did.${entry.action}`)), entry.detail !== '' && h('div.quiet', granted(entry.detail))],
    limitLink(entry.limit),
    h('code', entry.subject),
    entry.who,
    entry.why,
  ];
  return [
    heading(t('audit')),
    listPanel({
      title: t('latest'),
      path: 'audit',
      size: 25,
      none: t('audit.none'),
      draw: (items) => table(['when', 'change', 'limit', 'caller', 'who', 'why'], items.map(row)),
    }),
  ];
}

/** "What changed?" is the second question of an incident, so its answer stands beside the charts. */
function latestChanges() {
  const row = (entry) =>
    h('li',
      h('div', t(`did.${entry.action}`), ': ', h('code', entry.subject)),
      notes(limitLink(entry.limit), entry.who, moment(entry.at)));
  const reading = read('audit?size=3');
  return panel(t('latest'), reading.answer?.scope,
    shown(reading, ({ items }) => (items.length ? h('ol.keys', items.map(row)) : quiet(t('audit.none')))));
}
