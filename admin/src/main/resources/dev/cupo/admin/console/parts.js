// What several views are made of.

/** The page that each list is on, by its path. */
const pages = new Map();

const button = (label, onclick, style = 'plain') => h(`button.${style}`, { type: 'button', onclick }, label);

const field = (label, control) => h('label.field', h('span', label), control);

const pill = (tone, text) => h(`span.pill.${tone}`, text);

const quiet = (text) => h('p.quiet', text);

const notes = (...parts) => h('div.notes', parts.filter(Boolean).map((part) => h('span', part)));

const heading = (title, ...rest) => h('div.heading', h('h1', { tabindex: -1 }, title), rest);

const limitLink = (name) => h('a', { href: `#${new URLSearchParams({ limits: name })}` }, name);

const moment = (instant) => h('time', { datetime: instant, title: dateTime(instant) }, relative(instant));

/** Says whose figures these are. */
const scopeBadge = (scope) =>
  scope && h(`span.scope.${scope}`, { title: t(`scope.${scope}.hint`, session.health.server) }, t(`scope.${scope}`));

const panel = (title, scope, ...content) =>
  h('section.panel', { 'aria-label': title }, h('header', h('h2', title), scopeBadge(scope)), content);

/** A list of [term, description]; a false row is left out. */
const terms = (...rows) => h('dl.terms', rows.filter(Boolean).map(([term, text]) => [h('dt', term), h('dd', text)]));

/** On a narrow screen each cell shows its own heading. */
const table = (headings, rows) =>
  h('table',
    h('thead', h('tr', headings.map((name) => h('th', { scope: 'col' }, t(name))))),
    h('tbody', rows.map((cells) =>
      h('tr', cells.map((cell, i) => h(`td.${headings[i]}`, { 'data-label': t(headings[i]) }, h('div', cell)))))));

/** A reading's answer as drawn, or why there is none. */
function shown({ answer, error }, draw) {
  if (error && !session.error) return h('p.error', explain(error));
  return answer ? draw(answer) : quiet(t('loading'));
}

/** A panel with one page of a list that the API gives. */
function listPanel({ title, path, query = {}, size, costly, none, draw }) {
  const id = JSON.stringify([path, query]);
  const page = pages.get(id) ?? 1;
  const reading = read(`${path}?${new URLSearchParams({ ...query, page, size })}`, { costly });
  const turn = (to) => {
    pages.set(id, to);
    redraw();
  };
  return panel(title, reading.answer?.scope,
    shown(reading, ({ items, total }) => (items.length ? draw(items) : total ? null : quiet(none))),
    h('footer', costly && button(t('refresh'), () => ask(reading)), pager(page, size, reading.answer?.total, turn)));
}

/** It stays while the next page loads, and its buttons are never disabled outright, or they would lose the focus. */
function pager(page, size, total, turn) {
  if (page === 1 && !(total > size)) return null;
  const step = (label, to, possible) =>
    h('button.plain', { type: 'button', 'aria-disabled': String(!possible), onclick: () => possible && turn(to) }, label);
  const first = (page - 1) * size + 1;
  return [
    h('span', total >= first && t('range', number(first), number(Math.min(page * size, total)), number(total))),
    step(t('previous'), page - 1, page > 1),
    step(t('next'), page + 1, page * size < total),
  ];
}

/** A caller by their facts, or by the start of the key where those are concealed. */
function caller({ key, facts }) {
  if (!facts) return h('code.concealed', { title: t('concealed', key) }, key.length > 16 ? `${key.slice(0, 16)}…` : key);
  return Object.entries(facts).map(([fact, value]) =>
    fact === 'global' ? h('span.fact', t('everyone')) : h('span.fact', h('small', fact), ' ', h('code', value)));
}

/** All the limits in force, with their history. */
const readLimits = () => read('limits?history=true&size=1000');

const limitNamed = (name) => readLimits().answer?.items.find((limit) => limit.name === name);
