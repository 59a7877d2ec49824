// The API. A view reads what it needs while it is drawn; what is on the screen is asked for again at each poll.

const BASE = location.pathname.replace(/\/?$/, '/');
const TOKEN = `cupo.token ${BASE}`;
const PATIENCE_MILLIS = 30_000;

/** health is null until someone has signed in; error is that of the latest poll. */
const session = { health: null, error: null };

/** What the screen shows, by request. */
const readings = new Map();

/** Resolves to {answer} or {error}. */
async function call(path, body) {
  const token = sessionStorage.getItem(TOKEN);
  try {
    const response = await fetch(`${location.origin}${BASE}api/${path}`, {
      method: body ? 'POST' : 'GET',
      headers: {
        ...(token && { Authorization: `Bearer ${token}` }),
        ...(body && { 'Content-Type': 'application/json' }),
      },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE_MILLIS),
    });
    if (response.ok) return { answer: await response.json() };
    // A proxy's error page is not JSON.
    const { detail = '' } = await response.json().catch(() => ({}));
    return { error: { status: response.status, detail, retryAfter: Number(response.headers.get('Retry-After')) } };
  } catch {
    return { error: { status: 0, retryAfter: 0 } };
  }
}

/** The latest {answer, error} of a request, which has neither at first. One that is costly is not polled. */
function read(path, { body, costly = false } = {}) {
  const id = JSON.stringify([path, body]);
  if (!readings.has(id)) {
    readings.set(id, { path, body, costly, turn: 0 });
    ask(readings.get(id));
  }
  return Object.assign(readings.get(id), { shown: true });
}

async function ask(reading) {
  const turn = ++reading.turn;
  const { answer = reading.answer, error } = await call(reading.path, reading.body);
  if (turn === reading.turn) {
    Object.assign(reading, { answer, error });
    redraw();
  }
}

/** Draws, and forgets the readings that the drawing did not use. */
function withReadings(draw) {
  readings.forEach((reading) => (reading.shown = false));
  draw();
  readings.forEach((reading, id) => reading.shown || readings.delete(id));
}

/** Health goes first and alone, so that a token that is no longer right counts as one failed attempt. */
async function poll({ costlyToo = false } = {}) {
  const token = sessionStorage.getItem(TOKEN);
  const { answer = session.health, error } = await call('health');
  if (token !== sessionStorage.getItem(TOKEN)) return; // Someone has signed in or out meanwhile.
  if (error?.status === 401 || error?.status === 403) {
    signOut(error);
    return;
  }
  Object.assign(session, { health: answer, error });
  redraw();
  if (!error) await Promise.all([...readings.values()].filter(({ costly }) => costlyToo || !costly).map(ask));
}

function signOut(error = null) {
  sessionStorage.removeItem(TOKEN);
  Object.assign(session, { health: null, error });
  document.querySelector('dialog')?.close();
  redraw();
}
