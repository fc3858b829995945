// Fits the table screen to a TV, which nobody scrolls. A column that is too long drops what is secondary and
// shrinks a little, and then turns its own pages, so that its text stays large enough to read across a room.
const FITS = [[1, ""], [0.9, ""], [1, "tight"], [0.9, "tight"], [1, "cards"], [0.9, "cards"], [0.8, "cards"], [0.8, "tight"]];
const PAGE_TIME = 9000;
const SHOWN_TIME = 8000;
const columns = [...document.querySelectorAll(".screen > :is(main, aside)")];
const latestResults = () => document.querySelector(".results .cards");
const excess = (column) => Math.max(0, column.scrollHeight - column.clientHeight - 2);
const shownId = () => document.querySelector(".on-screen > figure")?.id;
let waiting, turning, lastText;
let shown = { id: shownId() };

function fit(column) {
  const place = column.scrollTop;
  // Rolls that were made together are read together, so only what came before them is secondary.
  const older = ".latest > :not(:has(.result)) ~ *, .latest > * ~ :not(:has(.result))";
  const earlier = [...column.querySelectorAll(`.results ~ .results, ${older}`)];
  column.querySelectorAll(".latest > *").forEach((change) => (change.hidden = false));
  column.classList.remove("paged");
  for (const [zoom, shows] of FITS) {
    const tight = Boolean(shows);
    column.classList.toggle("cards-only", shows === "cards"); // They say again what was on the slips.
    column.style.setProperty("--zoom", zoom);
    column.classList.toggle("tight", tight);
    earlier.forEach((results) => (results.hidden = tight));
    if (!excess(column)) return showWhileTheyFit(column, earlier);
  }
  const results = column.contains(latestResults()) && latestResults().getBoundingClientRect().height;
  const room = results - excess(column) - 4;
  // With enough room under them, the slips stay in sight and only the results turn.
  if (room > column.clientHeight / 3) {
    column.style.setProperty("--room", `${room / FITS.at(-1)[0]}px`);
    column.classList.add("paged");
  }
  column.scrollTop = place;
}

function showWhileTheyFit(column, earlier) {
  for (const results of earlier) {
    results.hidden = false;
    if (excess(column)) return (results.hidden = true);
  }
}

// What is newly shown fills the screen until anything else happens there, or for a moment during a scene.
function sizeShown() {
  const [id, rest] = [shownId(), columns[0].textContent];
  if (id && id !== shown.id) {
    const isBrief = document.querySelector(".on-screen.in-scene");
    shown = { id, rest, until: isBrief ? Date.now() + SHOWN_TIME : Infinity };
    if (isBrief) setTimeout(fitSoon, SHOWN_TIME + 50);
  }
  if (!id || rest !== shown.rest) shown = { id };
  const image = document.querySelector(".on-screen img");
  const ratio = image ? image.getAttribute("width") / image.getAttribute("height") : 1;
  document.body.style.setProperty("--ratio", ratio);
  document.body.classList.toggle("filled", Date.now() < shown.until);
}

// A reveal scrolls to each card as it lands, and is fitted once it is over.
const isRevealing = () => document.body.matches(".revealing");

function fitAll() {
  if (isRevealing()) return;
  sizeShown();
  const place = latestResults()?.scrollLeft;
  columns.forEach(fit);
  const heading = document.getElementById("panel-heading").textContent;
  const text = [heading, latestResults()?.textContent, shownId()].join();
  if (text === lastText) return latestResults()?.scrollTo(place, 0);
  lastText = text;
  // While the Warden goes beat by beat, the newest stays in view.
  const newest = [...document.querySelectorAll(".telling .cards > :last-child")].pop();
  for (const pages of [...columns, latestResults()]) pages?.scrollTo(0, 0);
  newest?.scrollIntoView({ block: "nearest", inline: "start" });
  clearInterval(turning);
  if (!newest) turning = setInterval(turn, PAGE_TIME);
}

function turn() {
  if (isRevealing()) return;
  for (const column of columns) {
    const more = column.scrollTop < excess(column);
    column.scrollTo(0, more ? column.scrollTop + column.clientHeight * 0.85 : 0);
  }
  const results = document.querySelector(".paged .results .cards");
  if (!results) return;
  const more = results.scrollLeft + results.clientWidth < results.scrollWidth - 2;
  results.scrollTo(more ? results.scrollLeft + results.clientWidth : 0, 0);
}

function fitSoon() {
  cancelAnimationFrame(waiting);
  waiting = requestAnimationFrame(fitAll);
}

document.addEventListener("drawn", fitSoon);
document.addEventListener("revealed", fitSoon);
addEventListener("resize", fitSoon);
document.fonts.addEventListener("loadingdone", fitSoon);
fitSoon();
