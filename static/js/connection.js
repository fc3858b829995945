// The connection to the server: a socket with a heartbeat, and plain requests whenever there is none.
const HEARTBEAT = 10000;
const PATIENCE = 4000;
const POLL = 2000;
const LARGEST = 64 * 1024;
const MOST_REPLACED = 20;
const DISMISSED = 4404;
const CROWDED_OUT = 4429;
const STORE = `unsent ${location.pathname}`;

const page = location.pathname;
const preview = "preview" in document.body.dataset;
const digests = document.querySelector("[name=panel-digests]").content; // of the panels that the page came with
const unanswered = new Map();
let socket, revision, watchdog, retry, polling, onPanels, onState;
let failures = 0;
let failedPolls = 0;
let nextPoll = 0;
let behind = false;
// This seat has too many tabs. If this one reconnected by itself, they would push each other out for ever.
let crowdedOut = false;

const isOpen = () => socket?.readyState === WebSocket.OPEN;
// At random, so that the pages of a server that has restarted do not all come back at once.
const backOff = (first, tries) => Math.min(4000, first * 2 ** tries) * (1 + Math.random());
const refuse = (text) => Promise.resolve({ errors: { "": text } });

export function open(panels, state) {
  [onPanels, onState] = [panels, state];
  setInterval(pollIfDue, POLL);
  if (preview) return;
  connect();
  setInterval(() => probe(PATIENCE), HEARTBEAT);
  // A phone that slept can hold a dead socket that never closes.
  const wake = () => {
    if (document.hidden) return;
    if (isOpen()) probe(1200);
    else if (!socket) connect();
  };
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("pageshow", wake);
  for (const use of ["pointerdown", "keydown"]) addEventListener(use, () => crowdedOut && connect());
}

// Resolves with the server's reply. A request is sent again until it has one: a repeat applies once.
// Of unanswered requests about one `subject`, such as a slip, only the last counts. The others give null.
export function send(command, data, subject) {
  const id = [...crypto.getRandomValues(new Uint32Array(2))].map((n) => n.toString(36)).join("");
  const earlier = subject && [...unanswered.values()].find((request) => request.subject === subject);
  // The earlier ones may be on their way already, so the server is told to ignore them.
  const replaces = earlier ? [...earlier.replaces, earlier.id].slice(-MOST_REPLACED) : [];
  const body = JSON.stringify({ id, command, data, ...(earlier && { replaces }) });
  if (preview) return refuse("You are only viewing. Act from the console.");
  if (new Blob([body]).size > LARGEST) return refuse("That is too long to send: the limit is 64 KB.");
  if (earlier) settle(earlier.id, null);
  return deliver({ id, body, subject, replaces });
}

// Sends what a reload left unanswered, if it has a subject. Gives a promise of each reply.
export function sendLeftovers() {
  return (JSON.parse(sessionStorage.getItem(STORE)) ?? []).map(deliver);
}

function deliver(request) {
  return new Promise((resolve) => {
    unanswered.set(request.id, { ...request, resolve });
    store();
    if (!isOpen()) return poll();
    socket.send(request.body);
    expect(PATIENCE);
  });
}

function store() {
  sessionStorage.setItem(STORE, JSON.stringify([...unanswered.values()].filter(({ subject }) => subject)));
}

function connect() {
  clearTimeout(retry);
  crowdedOut = false;
  const address = `${location.origin.replace("http", "ws")}${page}socket/?${digests}`;
  const mine = (socket = new WebSocket(address));
  revision = 0;
  expect(PATIENCE * 2);
  mine.onopen = () => unanswered.forEach(({ body }) => mine.send(body));
  mine.onmessage = ({ data }) => mine === socket && receive(data);
  mine.onclose = ({ code }) => (code === DISMISSED ? location.reload() : mine === socket && drop(code));
}

function receive(text) {
  clearTimeout(watchdog);
  watchdog = null;
  if (text === "pong") return;
  const message = JSON.parse(text);
  if (!message.panels) return settle(message.reply, message);
  if (message.revision <= revision) return;
  revision = message.revision;
  failures = failedPolls = nextPoll = 0;
  show(message.panels, "live");
}

function show(panels, state) {
  onPanels(panels, behind);
  behind = false;
  onState(state);
}

function settle(id, reply) {
  unanswered.get(id)?.resolve(reply);
  unanswered.delete(id);
  store();
}

function probe(patience) {
  if (!isOpen()) return;
  socket.send("ping");
  clearTimeout(watchdog);
  watchdog = setTimeout(drop, patience);
}

function expect(patience) {
  watchdog ??= setTimeout(drop, patience);
}

function drop(code) {
  const dead = socket;
  clearTimeout(watchdog);
  clearTimeout(retry);
  socket = watchdog = null;
  dead?.close();
  if (failures === 0) {
    behind = true;
    onState("lost");
  }
  crowdedOut = code === CROWDED_OUT;
  if (!crowdedOut) retry = setTimeout(connect, backOff(100, failures++));
  pollIfDue();
}

function pollIfDue() {
  const isResting = performance.now() < nextPoll || (crowdedOut && document.hidden);
  if (!isOpen() && (unanswered.size || !isResting)) poll();
}

async function poll() {
  if (polling) return;
  polling = true;
  try {
    const headers = { "X-CSRFToken": document.body.dataset.csrf };
    for (const [id, { body }] of unanswered) {
      settle(id, await ask("do/", { method: "POST", body, headers }));
    }
    const { panels } = await ask("now/");
    failedPolls = nextPoll = 0;
    // An open socket has sent something at least as new.
    if (!isOpen()) show(panels, "slow");
  } catch {
    nextPoll = performance.now() + backOff(500, failedPolls++);
    behind ||= !isOpen();
    if (!isOpen()) onState("lost");
  } finally {
    polling = false;
  }
}

async function ask(path, options) {
  const response = await fetch(page + path, { ...options, signal: AbortSignal.timeout?.(PATIENCE * 2) });
  if ([403, 404].includes(response.status)) location.reload();
  return response.json();
}
