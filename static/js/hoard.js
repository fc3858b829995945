// Once the hoard's form has been sent, its choices fold away, and a sale turns to the scene.
let selling = false;

document.addEventListener("submit", ({ target, submitter }) => {
  if (target.id !== "hoard") return;
  const data = new FormData(target);
  const typed = !submitter?.name && !data.get("deed") && Boolean(data.get("stranger"));
  selling = submitter?.name === "merchant" || submitter?.value === "sell" || typed;
});

document.addEventListener("done", ({ target, edited }) => {
  if (target.id !== "hoard") return;
  if (!edited) target.querySelectorAll("details").forEach((fold) => fold.removeAttribute("open"));
  if (selling) document.querySelector('[data-tab="main"]').click();
});
