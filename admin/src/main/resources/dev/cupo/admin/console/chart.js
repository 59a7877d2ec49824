// A limit's decisions over time, as stacked bars.

const OUTCOMES = ['allowed', 'shadow_refused', 'refused'];
const SPANS_SECONDS = [120, 600];
const BARS = 60;

let spanSeconds = SPANS_SECONDS[0];

const sum = (values) => values.reduce((total, value) => total + value, 0);

/** How many requests had this outcome in the last so many seconds. */
const recent = ({ history }, outcome, seconds = spanSeconds) =>
  sum(history[outcome].slice(-seconds / history.step_seconds));

/** Oldest first. A step always falls in the same bar, so that finished bars keep their height as they move left. */
function bars(history) {
  const stepsPerBar = spanSeconds / BARS / history.step_seconds;
  const barOf = (step) => Math.floor(step / stepsPerBar);
  const all = Array.from({ length: BARS }, () => Object.fromEntries(OUTCOMES.map((outcome) => [outcome, 0])));
  for (const outcome of OUTCOMES) {
    history[outcome].toReversed().forEach((count, age) => {
      const bar = all[BARS - 1 - (barOf(history.last_step) - barOf(history.last_step - age))];
      if (bar) bar[outcome] += count;
    });
  }
  return all;
}

/** The first round number that is no lower. */
function ceiling(value) {
  const magnitude = 10 ** Math.floor(Math.log10(Math.max(value, 1)));
  return [1, 2, 3, 4, 5, 6, 8, 10].map((factor) => factor * magnitude).find((round) => round >= value);
}

function chart(limit, { detailed = false } = {}) {
  const all = bars(limit.history);
  const top = ceiling(Math.max(...all.map((bar) => sum(Object.values(bar)))));
  // One refusal among thousands of requests must still be seen.
  const height = (count) => count && Math.max(2, (100 * count) / top);
  const layer = (outcome, level) => {
    const shapes = all.map((bar, x) => {
      const base = sum(OUTCOMES.slice(0, level).map((below) => height(bar[below])));
      return bar[outcome] ? `M${x + 0.1} ${104 - base}h.8v${-height(bar[outcome])}h-.8z` : '';
    });
    return h(`path.${outcome}`, { d: shapes.join('') });
  };
  const tip = (bar, x) =>
    h('rect', { x, width: 1, height: 104 }, h('title', [
      fromNow(((x + 1 - BARS) * spanSeconds) / BARS),
      ...outcomesOf(limit).map((outcome) => `${t(outcome)}: ${number(bar[outcome])}`),
    ].join('\n')));
  const label = t('chart', duration(spanSeconds, 'long'));
  return h(detailed ? 'figure.chart.detailed' : 'figure.chart',
    h('span.top', t('perSecond', number((top * BARS) / spanSeconds))),
    h('svg', { viewBox: `0 0 ${BARS} 104`, preserveAspectRatio: 'none', role: 'img', 'aria-label': label },
      OUTCOMES.map(layer),
      detailed && all.map(tip)),
    h('div.axis', h('span', fromNow(-spanSeconds)), h('span', t('now'))),
    h('figcaption', outcomesOf(limit).map((outcome) =>
      h(`span.total.${outcome}`, t(outcome), ' ', h('b', number(recent(limit, outcome)))))));
}

/** Those that its mode gives, and any other that it had before its mode changed. */
function outcomesOf(limit) {
  const usual = ['allowed', limit.mode === 'shadow' ? 'shadow_refused' : 'refused'];
  return OUTCOMES.filter((outcome) => usual.includes(outcome) || recent(limit, outcome) > 0);
}

function spanChooser() {
  const choice = (seconds) => {
    const onclick = () => {
      spanSeconds = seconds;
      redraw();
    };
    return h('button', { type: 'button', 'aria-pressed': String(seconds === spanSeconds), onclick }, duration(seconds));
  };
  return h('div.choices', { role: 'group', 'aria-label': t('span') }, SPANS_SECONDS.map(choice));
}
