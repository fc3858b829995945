// The console's roster: the bar for whoever is ticked names them, and offers only what applies to them.
const DOUBLE_TAP = 350; // ms
const ticked = () => [...document.querySelectorAll("#roster [name=who]:checked")];
const wordsOf = (box, part) => [...box.parentNode.querySelectorAll(part)].map((text) => text.textContent.trim());

function showWhatApplies() {
  const bar = document.querySelector("#roster .toolbar");
  const boxes = ticked();
  if (!bar || !boxes.length) return;
  const [first, second] = boxes;
  const states = new Set(boxes.flatMap((box) => JSON.parse(box.dataset.states)));
  if (!second) for (const state of [...states]) states.add(`only ${state}`);
  for (const part of bar.querySelectorAll("[data-if]")) part.hidden = !states.has(part.dataset.if);
  const names = boxes.length > 3 ? [`${boxes.length} ticked`] : boxes.flatMap((box) => wordsOf(box, ".name > b"));
  bar.querySelector(".ticked b").textContent = names.join(", ");
  bar.querySelector(".ticked small").textContent = second ? "" : wordsOf(first, ".facts > *").join(" · ");
}

// The bar is about to go, so the focus moves back to the roster.
function returnFocus() {
  if (document.activeElement.closest("#roster .toolbar")) ticked()[0]?.focus({ preventScroll: true });
}

function untick() {
  const form = document.getElementById("roster");
  returnFocus();
  form.reset();
  form.querySelector("[name=who]").dispatchEvent(new Event("change", { bubbles: true }));
}

// On a phone the bar covers half the page, and perhaps the tile that opened it.
function keepClear({ target }) {
  if (!target.matches("#roster [name=who]:checked") || ticked().length > 1) return;
  const bar = target.form.querySelector(".toolbar");
  bar.classList.add("opening");
  setTimeout(() => {
    bar.classList.remove("opening");
    const [tile, cover] = [target, bar].map((part) => part.getBoundingClientRect());
    const isCovered = cover.height && tile.right > cover.left && tile.bottom > cover.top;
    if (isCovered) scrollBy(0, tile.bottom - cover.top + 4);
  }, DOUBLE_TAP);
}

document.addEventListener("change", keepClear);
for (const type of ["change", "drawn"]) document.addEventListener(type, showWhatApplies);
document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-ticks]")) showWhatApplies();
  if (target.closest("[data-unticks]")) untick();
  // A folded tool closes its fold, and its dialog gives the focus back to that.
  const fold = target.closest("#more-tools button")?.closest("details[open]");
  if (!fold) return;
  fold.open = false;
  fold.querySelector("summary").focus();
});
document.addEventListener("done", ({ target, edited }) => target.id === "roster" && !edited && returnFocus());
// The dialog takes over from the bar, which would otherwise still cover the scene once it is closed.
document.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (detail.successful && target.closest("#roster")) untick();
});
document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || document.querySelector("dialog[open]")) return;
  document.getElementById("more-tools").open = false;
  if (ticked().length) untick();
});
showWhatApplies();
