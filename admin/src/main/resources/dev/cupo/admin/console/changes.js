// The dialogs that change something. Each asks who and why, for the audit trail.

const DURATIONS_SECONDS = [3600, 86400, 7 * 86400, 30 * 86400];
const NOTICE_MILLIS = 5000;

let noticeTimer;

function announce(text) {
  const notice = document.getElementById('notice');
  notice.textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.textContent = ''), NOTICE_MILLIS);
}

/** Shows a dialog, and posts what toBody makes of its fields. */
function change({ name, verb, done, content, path, toBody }) {
  const error = h('p.error', { role: 'alert' });
  const confirm = h('button.primary', t(verb));
  const onsubmit = submitted(async ({ who, why, ...fields }) => {
    if (who) localStorage.setItem('cupo.who', who);
    confirm.disabled = true;
    const result = await call(path, { ...toBody(fields), who, why });
    confirm.disabled = false;
    if (result.error) {
      error.textContent = explain(result.error);
      return;
    }
    dialog.close();
    announce(t(`did.${done}`));
    poll({ costlyToo: true });
  });
  const text = (name, value) => field(t(name), h('input', { name, value, required: true, maxlength: 1000 }));
  const dialog = h('dialog', { 'aria-labelledby': 'change' },
    h('form', { onsubmit, autocomplete: 'off' },
      h('h2', { id: 'change' }, t(`${name}.title`)),
      quiet(t(`${name}.hint`)),
      content,
      !session.health.user && text('who', localStorage.getItem('cupo.who')),
      text('why'),
      error,
      h('footer', button(t('cancel'), () => dialog.close()), confirm)));
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  [...dialog.querySelectorAll('input:required')].find((input) => !input.value)?.focus();
}

const subject = (limit, who) => terms([t('limit'), limit], [t('caller'), caller(who)]);

/** name is reset or pardon. */
function amend(name, { limit, key, facts }) {
  change({
    name,
    verb: name,
    done: name,
    content: subject(limit, { key, facts }),
    path: `limits/${limit}/${name}`,
    toBody: () => (facts ? { facts } : { key }),
  });
}

function removeOverride({ limit, fact, value }) {
  change({
    name: 'remove',
    verb: 'remove',
    done: 'remove-override',
    content: subject(limit, { facts: { [fact]: value } }),
    path: 'overrides/remove',
    toBody: () => ({ limit, fact, value }),
  });
}

/** With its plans, since a figure that raises one plan's callers may lower another's. */
function quotasInWords(limit) {
  const plans = Object.entries(limit.quotas.tier ?? {}).map(([plan, units]) => `; ${plan}: ${quota(units).toLowerCase()}`);
  return t('policySays', allowance(limit) + plans.join(''));
}

/** It starts from a listed key, a limit, or nothing. */
function setOverride({ limit, facts, refusals, quota: had }) {
  const limits = readLimits().answer.items.filter(({ overridable }) => overridable);
  const named = (name) => limits.find((candidate) => candidate.name === name) ?? limits[0];
  const key = named(limit).key;
  const known = Object.keys(facts ?? {});
  const fact = key.find((part) => known.includes(part)) ?? known[0] ?? key[0];
  const allFacts = new Set([...limits.flatMap(({ key }) => key), ...session.health.facts]);
  const policy = h('small.quiet');
  const showPolicy = (name) => (policy.textContent = quotasInWords(named(name)));
  showPolicy(limit);
  if (refusals) policy.append(' ', t('itHas', quota(had)));
  const options = (values, chosen) => values.map((value) => h('option', { selected: value === chosen }, value));
  change({
    name: 'set',
    verb: 'save',
    done: 'set-override',
    content: [
      field(t('limit'), h('select', { name: 'limit', oninput: (event) => showPolicy(event.target.value) },
        options(limits.map(({ name }) => name), limit))),
      h('div.pair',
        field(t('fact'), h('select', { name: 'fact' }, options([...allFacts], fact))),
        field(t('value'), h('input', { name: 'value', value: fact === 'global' ? fact : facts?.[fact], required: true }))),
      h('div.pair', quotaFields(), endFields()),
      policy,
    ],
    path: 'overrides',
    toBody: ({ unlimited, until, date, ...override }) => ({
      ...override,
      quota: unlimited ? 'unlimited' : override.quota,
      until: until === 'date' ? new Date(date).toISOString() : until,
    }),
  });
}

function quotaFields() {
  const units = h('input', { name: 'quota', type: 'number', min: 0, required: true });
  const oninput = (event) => (units.disabled = event.target.checked);
  return h('div',
    field(t('newQuota'), units),
    h('label.check', h('input', { name: 'unlimited', type: 'checkbox', oninput }), t('unlimited')));
}

function endFields() {
  const date = h('input', { name: 'date', type: 'datetime-local', required: true, disabled: true, 'aria-label': t('date') });
  const oninput = (event) => (date.disabled = event.target.value !== 'date');
  const after = (seconds) => h('option', { value: `${seconds}s`, selected: seconds === 86400 }, duration(seconds, 'long'));
  return h('div',
    field(t('lasts'), h('select', { name: 'until', oninput },
      DURATIONS_SECONDS.map(after),
      h('option', { value: 'date' }, t('onDate')),
      h('option', { value: '' }, t('noEnd')))),
    date);
}
