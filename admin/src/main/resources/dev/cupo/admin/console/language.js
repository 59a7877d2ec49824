// Phrases, figures and times in the reader's language.

const LANGUAGES = ['en', 'es'];
const SECONDS_IN = { day: 86400, hour: 3600, minute: 60, second: 1 };

let language =
  [localStorage.getItem('cupo.language'), ...navigator.languages]
    .map((tag) => tag?.slice(0, 2))
    .find((tag) => LANGUAGES.includes(tag)) ?? 'en';

const otherLanguage = () => LANGUAGES.find((other) => other !== language);

function switchLanguage() {
  language = otherLanguage();
  localStorage.setItem('cupo.language', language);
  redraw();
}

/** The reader's own variety of the language, if the browser names one: es-MX and es-ES write figures differently. */
const locale = () => navigator.languages.find((tag) => tag.startsWith(language)) ?? language;

const t = (name, ...values) =>
  PHRASES[name][LANGUAGES.indexOf(language)].replace(/\{(\d)\}/g, (_, index) => values[index]);

const number = (value) => value.toLocaleString(locale());

const quota = (value) => (value === 'unlimited' ? t('unlimited') : number(value));

const measure = (value, unit, unitDisplay = 'short') =>
  value.toLocaleString(locale(), { style: 'unit', unit, unitDisplay, maximumFractionDigits: 1 });

const largestUnit = (seconds) => Object.entries(SECONDS_IN).find(([, size]) => Math.abs(seconds) >= size) ?? ['second', 1];

function duration(seconds, unitDisplay) {
  const [unit, size] = largestUnit(seconds);
  return measure(seconds / size, unit, unitDisplay);
}

/** "in 2 days", "5 min. ago". */
function fromNow(seconds) {
  const [unit, size] = largestUnit(seconds);
  return Math.abs(seconds) < 1
    ? t('now')
    : new Intl.RelativeTimeFormat(locale(), { style: seconds > 0 ? 'long' : 'short' }).format(Math.round(seconds / size), unit);
}

/** By the server's clock, which the reader's may not match. */
const relative = (instant) => fromNow((Date.parse(instant) - Date.parse(session.health.now)) / 1000);

const dateTime = (instant) => new Date(instant).toLocaleString(locale(), { dateStyle: 'medium', timeStyle: 'long' });

const timeOfDay = (instant) => new Date(instant).toLocaleTimeString(locale());

/** "100 per minute". */
function allowance(limit, units = limit.quota) {
  if (units === 'unlimited') return t('unlimited');
  if (limit.kind !== 'rate') return t(limit.kind, number(units));
  const { count, unit } = limit.period;
  const period = measure(count, unit, 'long');
  return count === 1 ? t('per', number(units), period.replace(/^1\s/, '')) : t('every', number(units), period);
}

function explain({ status, detail, retryAfter }) {
  return `error.${status}` in PHRASES
    ? t(`error.${status}`, fromNow(retryAfter))
    : t('error.other', status, detail);
}
