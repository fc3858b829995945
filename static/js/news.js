// Getting someone's attention: new lines read aloud, and whose move it is.
const STORE = `seen ${location.pathname}`;
const title = document.title;
const READ_ALOUD = document.getElementById("panel-log") ? ":is(#panel-log, #panel-talk) " : "";
const lines = () => [...document.querySelectorAll(`${READ_ALOUD}[data-at]`)];
// Of a whisper, only who sent it: a neighbour may hear the screen reader.
const spoken = (line) => (line.querySelector(".whisper b") ?? line.firstElementChild).textContent.trim();
let seen = Number(sessionStorage.getItem(STORE)) || Math.max(0, ...lines().map((line) => line.dataset.at));
let asked = "";

export function announce() {
  const fresh = lines().filter((line) => line.dataset.at > seen).sort((a, b) => a.dataset.at - b.dataset.at);
  if (fresh.length) {
    seen = Math.max(...fresh.map((line) => line.dataset.at));
    document.getElementById("news").textContent = fresh.map(spoken).join(" ");
  }
  sessionStorage.setItem(STORE, seen);
  markMine();
  askForMove();
}

// Done here, so that the server renders the results once for all the phones.
function markMine() {
  const words = (node) => ` ${node.textContent.replace(/[^\p{L}\p{N}]+/gu, " ").trim()} `;
  const names = [...document.querySelectorAll(".me > p > b")].map(words);
  for (const line of document.querySelectorAll(".results li, .latest li")) {
    line.classList.toggle("mine", names.some((name) => words(line).includes(name)));
  }
}

function askForMove() {
  const now = [...document.querySelectorAll(".panel [data-your-move]")].map((form) => form.id).join();
  const mark = now ? "Your move" : document.getElementById("unread")?.getAttribute("aria-label");
  document.title = mark ? `● ${mark} · ${title}` : title;
  document.body.classList.toggle("your-move", Boolean(now));
  if (now && !asked.includes(now) && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
  asked = now;
}

export function updateTimes() {
  for (const since of document.querySelectorAll("[data-since]")) {
    const minutes = Math.floor((Date.now() / 1000 - since.dataset.since) / 60);
    const [count, unit] = minutes < 90 ? [minutes, "min"] : minutes < 2880 ? [minutes / 60, "h"] : [minutes / 1440, "days"];
    since.textContent = minutes < 1 ? "just now" : `for ${Math.round(count)} ${unit}`;
  }
}
