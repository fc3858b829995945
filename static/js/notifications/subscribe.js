// Subscribes this browser to pushes, or says why it cannot be. Nothing is asked or installed before a tap.
const form = document.getElementById("push");
const button = document.getElementById("push-on");
const notice = document.getElementById("push-obstacle");
const isOn = form.querySelector("[value=off]") !== null;
const worker = form.elements.worker.value;
const serverKey = Uint8Array.from(atob(form.elements.key.value), (letter) => letter.charCodeAt(0));

const PLAIN_HTTP =
  "Browsers allow notifications only from an https address, and this one is plain http. " +
  "The Warden gets one with “facedown serve --share”.";
const HOME_SCREEN =
  "An iPhone or iPad allows notifications only from the Home Screen, with iOS 16.4 or later. " +
  "Tap Share, then Add to Home Screen. Open Facedown from there, and come back to this page.";
const UNSUPPORTED = "This browser cannot take notifications. Private windows often cannot.";
const BLOCKED = "This browser blocks notifications from here. Allow them in its settings, then reload.";
const UNANSWERED = "The browser was not given permission. Tap again, and choose Allow.";
const LAPSED = "This browser has dropped its subscription, so nothing can reach it.";

function obstacle() {
  if (!isSecureContext) return PLAIN_HTTP;
  if (!(window.PushManager && window.Notification && navigator.serviceWorker)) {
    const isApple = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;
    return isApple ? HOME_SCREEN : UNSUPPORTED;
  }
  return Notification.permission === "denied" ? BLOCKED : "";
}

function say(text) {
  notice.textContent = text;
  notice.hidden = !text;
}

// `serviceWorker.ready` would never settle, since this page is outside the worker's scope.
async function activeRegistration() {
  const registration = await navigator.serviceWorker.register(worker);
  const starting = registration.installing ?? registration.waiting;
  while (!registration.active && starting.state !== "redundant") {
    await new Promise((changed) => starting.addEventListener("statechange", changed, { once: true }));
  }
  return registration;
}

// Other campaigns share the browser's one subscription, so it is replaced only if it is for another key.
async function subscribe() {
  const { pushManager } = await activeRegistration();
  const earlier = await pushManager.getSubscription();
  if (earlier && `${new Uint8Array(earlier.options.applicationServerKey)}` !== `${serverKey}`) {
    await earlier.unsubscribe();
  }
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: serverKey });
}

async function turnOn() {
  // First, because Safari asks only during the tap.
  if ((await Notification.requestPermission()) !== "granted") return say(obstacle() || UNANSWERED);
  const { endpoint, keys } = (await subscribe()).toJSON();
  for (const [name, value] of Object.entries({ endpoint, ...keys })) form.elements[name].value = value;
  button.disabled = false;
  form.requestSubmit(button);
}

button.addEventListener("click", async (event) => {
  event.preventDefault();
  button.disabled = true;
  try {
    await turnOn();
  } catch (error) {
    say(`The browser could not subscribe. It says: ${error.message}`);
  }
  button.disabled = false;
});

async function hasLapsed() {
  const registration = await navigator.serviceWorker.getRegistration(worker);
  return !(await registration?.pushManager.getSubscription());
}

async function show() {
  if (obstacle()) return say(obstacle());
  if (isOn && !(await hasLapsed())) return;
  say(isOn ? LAPSED : "");
  button.hidden = false;
}

show();
