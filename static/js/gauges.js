// Moves each track to where the cards so far leave it, since its own panel comes only at the end of a reveal.
const all = (selector) => [...document.querySelectorAll(selector)];

export function showGauges() {
  const values = new Map(all("[data-track][data-was]").map((track) => [track, track.dataset.was]));
  for (const card of all(":is([data-landed=settled], .telling li:not([data-ahead], [data-landed])) > [data-gauges]")) {
    for (const [piece, label, value] of JSON.parse(card.dataset.gauges)) {
      const owner = `:is(#figure-${CSS.escape(piece)}, [data-piece="${CSS.escape(piece)}"])`;
      for (const track of all(`${owner} [data-track="${CSS.escape(label)}"]`)) values.set(track, `${value}`);
    }
  }
  for (const [track, value] of values) {
    const number = track.querySelector("b");
    if (number.textContent === value) continue;
    track.dataset.was ??= number.textContent;
    number.textContent = value;
    track.querySelector(".full")?.setAttribute("d", `M0 .5H${value}`);
    track.querySelectorAll("i").forEach((box, place) => box.classList.toggle("taken", place < value));
    if (!matchMedia("(prefers-reduced-motion)").matches) track.animate({ scale: [1.25, 1] }, 500);
  }
}
