// Keys: who is refused, who uses most, and how one caller stands.

/** The facts being looked up. They may be secrets, so they stay out of the address. */
let sought = {};

function lookUp(facts) {
  sought = facts;
  location.hash = 'keys';
  redraw();
}

/** What can be done about one key. */
function keyActions(item, { mayBeBanned = true } = {}) {
  const limit = limitNamed(item.limit);
  return h('div.actions',
    limit?.overridable && button(t('raise'), () => setOverride(item)),
    button(t('reset'), () => amend('reset', item)),
    limit?.ban_seconds > 0 && mayBeBanned && button(t('pardon'), () => amend('pardon', item)));
}

function keyRow(item, { figure, details, actions }) {
  const name = item.facts ? h('button.link', { type: 'button', onclick: () => lookUp(item.facts) }, caller(item)) : caller(item);
  return h('li', h('div.line', h('div', name), figure), h('div.line.details', details, actions));
}

/** path is refusals or shadow-refusals. With no limit, it lists those of all. */
function refusedKeys(path, limit) {
  const row = (item) =>
    keyRow(item, {
      figure: h(path === 'refusals' ? 'b.refused' : 'b.shadow_refused', number(item.refusals)),
      details: notes(!limit && limitLink(item.limit), t('quotaOf', quota(item.quota)), moment(item.last_at)),
      actions: keyActions(item),
    });
  return listPanel({
    title: t(path),
    path,
    query: limit && { limit },
    size: limit ? 10 : 5,
    none: t(`${path}.none`),
    draw: (items) => h('ol.keys', items.map(row)),
  });
}

function heaviestKeys(limit) {
  const row = (item, _, items) =>
    keyRow(item, {
      figure: h('b', number(item.used)),
      details: item.banned_until
        ? pill('bad', t('bannedUntil', relative(item.banned_until)))
        : h('progress', { value: item.used, max: Math.max(...items.map(({ used }) => used)), 'aria-hidden': 'true' }),
      actions: keyActions(item, { mayBeBanned: item.banned_until !== null }),
    });
  return listPanel({
    title: t('heaviest'),
    path: `limits/${limit}/heaviest`,
    size: 10,
    costly: true,
    none: t('heaviest.none'),
    draw: (items) => h('ol.keys', items.map(row)),
  });
}

const keysView = () => [
  heading(t('lookUpTitle')),
  shown(readLimits(), ({ items }) => [lookUpForm(items), Object.keys(sought).length > 0 && standings(items)]),
];

/** It asks for each fact that a key is made of, or that a quota depends on. */
function lookUpForm(limits) {
  const facts = new Set([
    ...limits.flatMap(({ key }) => key),
    ...limits.flatMap(({ quotas }) => Object.keys(quotas)),
    'ip',
  ]);
  facts.delete('global');
  return h('form.panel.look-up', { onsubmit: submitted(lookUp), autocomplete: 'off' },
    quiet(t('lookUpHint')),
    [...facts].map((name) => field(name, h('input', { name, value: sought[name], spellcheck: 'false' }))),
    h('button.primary', t('lookUp')));
}

function standings(limits) {
  const onlyAddress = Object.keys(sought).join() === 'ip';
  const counting = limits.filter(({ key, if_missing }) =>
    key.every((fact) => fact === 'global' || fact in sought) || (onlyAddress && if_missing === 'ip'));
  return counting.length ? h('div.cards', counting.map(standing)) : quiet(t('noneCounts'));
}

function usageInWords(limit, { used, quota }) {
  if (used === null) return t('unknown');
  return quota === 'unlimited' ? t('unlimited') : t('usedOf', number(used), allowance(limit, quota));
}

function standing(limit) {
  const reading = read(`limits/${limit.name}/usage`, { body: { facts: sought } });
  const ungiven = Object.keys(limit.quotas).filter((fact) => !(fact in sought));
  const draw = (usage) => [
    h('p.usage', usageInWords(limit, usage)),
    usage.used !== null && usage.quota !== 'unlimited' &&
      h(usage.refusing ? 'progress.spent' : 'progress', { value: usage.used, max: usage.quota, 'aria-label': t('quota') }),
    notes(caller(usage), usage.reset_at && t('gainsRoom', relative(usage.reset_at))),
    ungiven.length > 0 && h('p.caveat', t('dependsOn', ungiven.map((fact) => `“${fact}”`).join(', '))),
    keyActions({ ...usage, facts: usage.facts ?? sought }, { mayBeBanned: usage.refusing }),
  ];
  return h('article.panel', { 'aria-label': limit.name },
    h('header', h('h2', limitLink(limit.name)), modePill(limit, reading.answer?.refusing), scopeBadge(reading.answer?.scope)),
    shown(reading, draw));
}
