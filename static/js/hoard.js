// Once the hoard's form has been sent, its choices fold away, and a sale turns to the scene.
let selling = false;

document.addEventListener("submit", ({ target, submitter }) => {
  if (!target.matches(".hoard")) return;
  const data = new FormData(target);
  const typed = !submitter?.name && !data.get("deed") && Boolean(data.get("stranger"));
  selling = submitter?.name === "merchant" || submitter?.value === "sell" || typed;
});

document.addEventListener("done", ({ target, edited }) => {
  if (!target.matches(".hoard")) return;
  if (!edited) target.querySelectorAll("details").forEach((fold) => fold.removeAttribute("open"));
  if (selling) document.querySelector('[data-tab="main"]').click();
});

// The search in the dialog. What is ticked stays in sight, since the buttons still act on it.
document.addEventListener("input", ({ target }) => {
  if (target.id !== "find-treasure") return;
  const words = target.value.toLowerCase().split(/\s+/).filter(Boolean);
  let found = 0;
  for (const pile of document.querySelectorAll("#whole-hoard .pile")) {
    for (const row of pile.querySelectorAll(".item-row")) {
      const text = `${pile.getAttribute("aria-label")} ${row.firstElementChild.textContent}`.toLowerCase();
      const fits = words.every((word) => text.includes(word));
      const box = row.querySelector("[name=items]");
      found += fits;
      row.hidden = !fits && !box?.checked;
      if (box) box.disabled = row.hidden; // so that "All or none" passes it by
    }
    pile.hidden = words.length > 0 && !pile.querySelector(".item-row:not([hidden])");
  }
  document.getElementById("treasure-found").textContent = words.length ? `${found} found.` : "";
});
