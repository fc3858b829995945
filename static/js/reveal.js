// Tells a reveal in order. Its beats land one by one, and the panels that would give the end away wait.
import { showGauges } from "./gauges.js";
import { say } from "./news.js";
import { FIRST, isMoment, lengthsOf, tempoOf } from "./reveal_lengths.js";
import { play } from "./sound.js";

const UNSKIPPED = 2200; // a reveal this short, in ms, gets no button
const ROLLING = 600; // as long as the style sheet's dice tumble
const QUIET = ["heading", "line", "aside", "end"]; // these alone are no reveal
const spotlight = document.getElementById("spotlight");
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const beatsIn = (root) => all("[data-beat]", root);
const idsOf = (root) => beatsIn(root).map((beat) => beat.id).join();
const kindOf = (beat) => beat.dataset.beat;
const isStill = () => matchMedia("(prefers-reduced-motion)").matches;
const panelOf = (key) => document.getElementById(`panel-${key}`);
const received = new Map(); // each panel's latest HTML, since a page that polls is sent them all each time
let draw, running;

// Gives the function that takes each push. `drawPanels` puts panels on the page.
export function inOrder(drawPanels) {
  draw = drawPanels;
  showGauges();
  return (panels, wasAway) => {
    const changed = Object.entries(panels).filter(([key, html]) => received.get(key) !== html);
    const parsed = changed.map(([key, html]) => (received.set(key, html), [key, html, parse(html)]));
    const goesOn = ([key, , content]) => running.keys.includes(key) && idsOf(content) !== idsOf(panelOf(key));
    if (running && (wasAway || parsed.some(goesOn))) finish();
    // A roll that is made from another tab, such as the sheet, shows its result there.
    const watched = parsed.filter(([key]) => key !== "latest" || panelOf(key).parentNode.offsetParent);
    const fresh = wasAway || document.hidden ? [] : watched.flatMap(([, , content]) => newBeats(content));
    const isReveal = fresh.some((beat) => !QUIET.includes(kindOf(beat)));
    if (running) hold(parsed);
    else if (isReveal && document.querySelector("[data-pace]")?.dataset.pace !== "at_once") start(parsed, fresh);
    else {
      draw(Object.fromEntries(changed), wasAway);
      if (isReveal) play(fresh.some((beat) => kindOf(beat) === "flip") ? "flip" : "dice");
    }
    showGauges();
  };
}

// Pictures in a template's content are not fetched.
function parse(html) {
  const isNeeded = html.includes(" data-beat=") || html.includes(" data-unheld");
  return Object.assign(document.createElement("template"), { innerHTML: isNeeded ? html : "" }).content;
}

const isOnPage = (id, selector) => document.getElementById(id)?.matches(selector);
const stillDown = (slips) => all(".slip.up", slips).filter((slip) => !isOnPage(slip.id, ".up"));

function newBeats(content) {
  const fresh = beatsIn(content).filter((beat) => !isOnPage(beat.id, "[data-beat]"));
  return fresh.filter((beat) =>
    kindOf(beat) === "flip" ? stillDown(beat).length : kindOf(beat) !== "end" || !beatsIn(beat).length,
  );
}

function start(parsed, fresh) {
  for (const beat of fresh) {
    for (const part of kindOf(beat) === "flip" ? stillDown(beat) : [beat]) part.dataset.ahead = "";
  }
  const hosts = parsed.filter(([, , content]) => fresh.some((beat) => content.contains(beat)));
  const telling = hosts.filter(([, , content]) => all("[data-ahead]", content).some(isTold));
  const html = (content) => [...content.children].map((child) => child.outerHTML).join("");
  running = { keys: telling.map(([key]) => key), held: {} };
  draw(Object.fromEntries(telling.map(([key, , content]) => [key, html(content)])), false);
  hold(parsed);
  const ids = new Set(fresh.map((beat) => beat.id));
  const beats = running.keys.flatMap((key) => beatsIn(panelOf(key))).filter((beat) => ids.has(beat.id));
  const place = (beat) => (FIRST.includes(kindOf(beat)) ? FIRST.indexOf(kindOf(beat)) : FIRST.length);
  running.beats = beats.filter((beat) => kindOf(beat) !== "end").sort((a, b) => place(a) - place(b));
  const kinds = running.beats.map(kindOf);
  const first = FIRST.includes(kinds[0]);
  running.lengths = lengthsOf(kinds);
  running.tempo = Math.max(0.3, tempoOf(kinds));
  document.body.style.setProperty("--tempo", running.tempo);
  document.body.classList.add("revealing");
  document.body.classList.toggle("skippable", running.lengths.reduce((a, b) => a + b) > UNSKIPPED);
  document.body.classList.toggle("turning", first && running.keys.includes("revealed"));
  if (first && !isBusy()) document.querySelector('[data-tab="main"][aria-pressed="false"]')?.click();
  const large = "controls" in running.held && document.querySelector("#advance .next");
  if (large) {
    running.label = [large, ...large.childNodes];
    large.textContent = "Skip to the end";
    large.classList.add("skips");
  }
  running.due = performance.now();
  landNext();
}

const isTold = (part) => !QUIET.includes(kindOf(part));

function hold(parsed) {
  const now = {};
  for (const [key, html, content] of parsed) {
    const isHarmless = content.firstElementChild?.matches("[data-unheld]");
    if (isHarmless) delete running.held[key];
    (isHarmless ? now : running.held)[key] = html;
    panelOf(key)?.toggleAttribute("data-held", !isHarmless);
  }
  draw(now, false);
}

function landNext() {
  spotlight.replaceChildren();
  const beat = running.beats.shift();
  if (!beat) return finish();
  land(beat);
  // Against the clock, so that screens keep in step however long each takes to draw.
  const length = running.lengths.shift();
  const rolling = beat.querySelector(".result .die") && !isStill() ? Math.min(length, ROLLING * running.tempo) : 0;
  const at = (time, next) => (running.timer = setTimeout(next, time - performance.now()));
  const goOn = () => (settle(beat), at((running.due += length), landNext));
  if (rolling) at(running.due + rolling, goOn);
  else goOn();
}

// Whoever is typing or choosing is not scrolled away.
const isBusy = () =>
  document.activeElement.matches("textarea, input:not([type=radio], [type=checkbox])") ||
  all(".player :is(.slip-form, .roll-request)").some((form) => form.offsetParent);

function land(beat) {
  for (const part of [beat, ...all("[data-ahead]", beat)]) delete part.dataset.ahead;
  beat.dataset.landed = "";
  if (kindOf(beat) !== "aside" && !isBusy()) {
    beat.scrollIntoView({ block: "nearest", inline: "start" });
    running.hasScrolled = true;
  }
  if (isTold(beat)) play(kindOf(beat) === "flip" ? "flip" : beat.querySelector(".die") && "dice");
}

// What follows once a beat's dice have come to rest.
function settle(beat) {
  const [card, kind] = [beat.querySelector(".result"), kindOf(beat)];
  beat.dataset.landed = "settled";
  if (card && isMoment(kind)) {
    const copy = Object.assign(document.createElement("div"), { className: `${card.className} ${kind}` });
    copy.append(...card.firstElementChild.cloneNode(true).children);
    spotlight.append(copy);
  }
  const sentences = all(".lines span:first-child", beat).map((words) => words.textContent);
  say(sentences.length ? sentences : [beat.innerText]);
  const sound = isMoment(kind) ? kind : kind === "card" && !beat.querySelector(".die") && "blow";
  if (isTold(beat)) play(sound, card?.matches(".bad") && beat.matches(".mine"));
  showGauges();
}

function finish() {
  const { held, timer, hasScrolled, label: [large, ...label] = [] } = running;
  running = null;
  clearTimeout(timer);
  spotlight.replaceChildren();
  large?.replaceChildren(...label);
  large?.classList.remove("skips");
  document.body.classList.remove("revealing", "skippable", "turning");
  for (const mark of ["data-ahead", "data-landed", "data-held"]) {
    for (const part of all(`[${mark}]`)) part.removeAttribute(mark);
  }
  draw(held, false);
  showGauges();
  document.dispatchEvent(Object.assign(new Event("revealed"), { hasScrolled }));
}

// The large button is still the one that was pressed, so while it waits it only skips.
function skipInstead(event) {
  const isSkip = event.target.closest("#skip") || (running?.label && event.target.closest("#advance button"));
  if (!running || !isSkip) return;
  event.preventDefault();
  event.stopPropagation();
  finish();
}

document.addEventListener("click", skipInstead, true);
document.addEventListener("keydown", ({ key }) => key === "Escape" && running && finish());
document.addEventListener("visibilitychange", () => running && finish());
