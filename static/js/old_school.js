// Clears away what a reveal has overtaken in an old-school fight, since those panels wait until its end.
const main = document.querySelector("main");

// A count leaves the track of those to come as its results land above it.
function passCounts() {
  const told = [...main.querySelectorAll("[data-told]:not([data-ahead])")];
  const last = Math.max(0, ...told.map((count) => count.dataset.told));
  for (const row of main.querySelectorAll(".count-track > [data-count]")) {
    const isTold = row.dataset.count <= last;
    if (row.classList.contains("told") !== isTold) row.classList.toggle("told", isTold);
  }
}

const changes = { subtree: true, childList: true, attributeFilter: ["data-ahead", "class"] };
new MutationObserver(passCounts).observe(main, changes);
passCounts();

// An action that has been sent makes way for its result.
main.addEventListener("done", ({ target }) => target.closest(".prompt")?.classList.add("sent"), true);
