// "Show the corrections" posts to its card's anchor, which a plain POST needs and htmx would always jump to.
// In place, the page moves only if the corrected card's heading is above the screen.
let card;

document.addEventListener("htmx:configRequest", ({ detail }) => {
  const [path, anchor] = detail.path.split("#");
  detail.path = path || location.search || location.pathname;
  card = detail.triggeringEvent.submitter?.hasAttribute("formaction") ? document.getElementById(anchor) : null;
});

document.addEventListener("htmx:afterSettle", () => {
  if (card?.getBoundingClientRect().top < 0 && !document.querySelector("[role=alert]")) card.scrollIntoView();
});
