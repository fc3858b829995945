// Getting someone's attention: new lines read aloud, and whose move it is.
const STORE = `seen ${location.pathname}`;
const title = document.title;
const READ_ALOUD = document.getElementById("panel-log") ? ":is(#panel-log, #panel-talk) " : "";
const lines = () => [...document.querySelectorAll(`${READ_ALOUD}[data-at]:not([data-beat][data-ahead] *)`)];
// Of a whisper, only who sent it: a neighbour may hear the screen reader.
const spoken = (line) => (line.querySelector(".whisper b") ?? line.firstElementChild).textContent.trim();
let seen = Number(sessionStorage.getItem(STORE)) || Math.max(0, ...lines().map((line) => line.dataset.at));
let asked = "";
const said = new Set(); // as a reveal's beats landed, so that the log does not read them out again

export function say(sentences) {
  sentences.forEach((sentence) => said.add(sentence.trim()));
  document.getElementById("news").textContent = sentences.join(" ");
}

export function announce() {
  const fresh = lines().filter((line) => line.dataset.at > seen).sort((a, b) => a.dataset.at - b.dataset.at);
  if (fresh.length) {
    seen = Math.max(...fresh.map((line) => line.dataset.at));
    const unsaid = fresh.map(spoken).filter((sentence) => !said.delete(sentence));
    if (unsaid.length) document.getElementById("news").textContent = unsaid.join(" ");
  }
  sessionStorage.setItem(STORE, seen);
  markMine();
  askForMove();
}

// Done here, so that the server renders the results once for all the phones.
function markMine() {
  const words = (node) => ` ${node.textContent.replace(/[^\p{L}\p{N}]+/gu, " ").trim()} `;
  const names = [...document.querySelectorAll(".me > p > b")].map(words);
  const ids = [...document.querySelectorAll(".me, [data-ours]")].map((own) => own.dataset.piece);
  for (const result of document.querySelectorAll(".cards > li")) {
    const about = result.firstElementChild.dataset.about?.split(" ");
    const isMine = about ? about.some((id) => ids.includes(id)) : names.some((name) => words(result).includes(name));
    result.classList.toggle("mine", isMine);
  }
  const latest = document.querySelector(".player .latest");
  const hasOpenSlip = document.querySelector("#panel-prompts .prompt:not(.is-down)");
  latest?.classList.toggle("own-roll", Boolean(hasOpenSlip && latest.querySelector(".mine > .result")));
}

export const movesAsked = () => [...document.querySelectorAll(".panel [data-your-move]")].map(({ id }) => id).join();

function askForMove() {
  const now = movesAsked();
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
