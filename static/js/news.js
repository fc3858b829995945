// Getting someone's attention: new lines read aloud, and whose move it is.
const STORE = `seen ${location.pathname}`;
const title = document.title;
const lines = () => [...(document.getElementById("panel-log") ?? document).querySelectorAll("[data-at]")];
let seen = Number(sessionStorage.getItem(STORE)) || Math.max(0, ...lines().map((line) => line.dataset.at));
let asked = "";

export function announce() {
  const fresh = lines().filter((line) => line.dataset.at > seen).sort((a, b) => a.dataset.at - b.dataset.at);
  if (fresh.length) {
    seen = Math.max(...fresh.map((line) => line.dataset.at));
    document.getElementById("news").textContent = fresh.map((line) => line.firstElementChild.textContent).join(" ");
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
  document.title = now ? `● Your move · ${title}` : title;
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
