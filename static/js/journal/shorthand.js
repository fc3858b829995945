// Steps through the passages that the preview marks as shorthand, and shows what happened around each.
const { text } = document.getElementById("editor").elements;
const byId = (id) => document.getElementById(id);
const marks = () => [...document.querySelectorAll("[data-shorthand]")];

let chosen; // the key of its note
let reached = -1; // where it starts in the text

// Where a mark's words are in the text as it is now, which may be ahead of the preview, or -1.
function startOf({ dataset: { words, start } }) {
  const found = [text.value.indexOf(words, start), text.value.lastIndexOf(words, start)];
  return found.filter((at) => at >= 0).sort((a, b) => Math.abs(a - start) - Math.abs(b - start))[0] ?? -1;
}

// Browsers do not agree on scrolling to a selection, so a copy of the text measures where it is.
function scrollTextTo(offset) {
  const copy = Object.assign(document.createElement("textarea"), { value: text.value.slice(0, offset) });
  const { font, padding } = getComputedStyle(text);
  Object.assign(copy.style, { font, padding, width: `${text.clientWidth}px`, height: 0, minHeight: 0 });
  Object.assign(copy.style, { position: "absolute", border: 0, overflow: "hidden" });
  text.after(copy);
  text.scrollTop = copy.scrollHeight - 90;
  copy.remove();
}

function showChosen() {
  for (const mark of marks()) mark.classList.toggle("chosen", mark.dataset.shorthand === chosen);
}

async function showAround(key) {
  const [card, list] = [byId("around"), byId("around-list")];
  card.hidden = false;
  list.replaceChildren();
  const response = await fetch(card.dataset.around.replace("KEY", key)).catch(() => null);
  const html = response?.ok && !response.redirected && (await response.text().catch(() => ""));
  if (key !== chosen) return;
  if (!html) return list.replaceChildren("The record could not be fetched. Tap the passage to try again.");
  list.innerHTML = html;
  const note = list.querySelector("[aria-current]");
  list.scrollTop = note.offsetTop + note.offsetHeight - list.clientHeight * 0.75;
}

function choose(mark) {
  const start = startOf(mark);
  if (start < 0) return;
  [chosen, reached] = [mark.dataset.shorthand, start];
  showAround(chosen);
  showChosen();
  text.focus({ preventScroll: true });
  text.setSelectionRange(start, start + mark.dataset.words.length);
  scrollTextTo(start);
  byId("hint-bar").scrollIntoView({ block: "start" });
  // The preview follows the text's scrolling only roughly.
  requestAnimationFrame(() => requestAnimationFrame(() => showInPreview(mark)));
}

function showInPreview(mark) {
  const preview = byId("preview");
  preview.scrollTop += mark.getBoundingClientRect().top - preview.getBoundingClientRect().top - 160;
}

function chooseNext() {
  const standing = marks().filter((mark) => startOf(mark) >= 0);
  const next = standing.find((mark) => mark.dataset.shorthand !== chosen && startOf(mark) >= reached);
  if (standing.length) choose(next ?? standing[0]);
}

function close() {
  byId("around").hidden = true;
  [chosen, reached] = [undefined, -1];
  showChosen();
  text.focus({ preventScroll: true });
}

function clicked(event) {
  const mark = event.target.closest("[data-shorthand]");
  if (event.target.closest("#next-shorthand")) chooseNext();
  if (event.target.closest("#close-around")) close();
  if (!mark) return;
  event.preventDefault(); // it may hold a link
  event.stopPropagation();
  choose(mark);
}

byId("editor").addEventListener("click", clicked);
document.addEventListener("htmx:afterSettle", showChosen);
