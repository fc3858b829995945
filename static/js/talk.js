// Answering whispers, the mark for a line that is out of view, and where the talk stands on a laptop.
const panel = document.getElementById("panel-talk");
const home = panel?.previousElementSibling;
const isWarden = document.body.matches(".warden");
const wide = matchMedia("(min-width: 900px)");
const expected = new Set(); // keys of whispers
const box = () => document.getElementById(isWarden ? "note-box" : "talk-box");
const newest = () => panel.querySelector("li:not(.own, .unread, .taken-back)");
const mark = Object.assign(document.createElement("button"), {
  type: "button",
  id: "new-talk",
  hidden: true,
});
mark.setAttribute("aria-label", "New talk");
// The header and a phone's tabs lie over the edges of the page.
const watcher = new IntersectionObserver(noteWhatIsSeen, { rootMargin: "-80px 0px -80px" });
let seen = Number(panel && newest()?.dataset.at) || 0; // the time of the latest line that has been in view

function goTo(line) {
  if (!line) return;
  if (line.closest("[data-page][hidden]")) document.querySelector("[data-tab=main]").click();
  line.querySelector("button").focus({ preventScroll: true });
  line.scrollIntoView({ block: "center" });
}

function watchNewest() {
  const line = newest();
  watcher.disconnect();
  if (line?.dataset.at > seen) watcher.observe(line);
  else mark.hidden = true;
}

function noteWhatIsSeen(sightings) {
  const { target, isIntersecting } = sightings.at(-1);
  if (isIntersecting) seen = Math.max(seen, target.dataset.at);
  mark.hidden = target.dataset.at <= seen;
}

function whisperTo(ids) {
  const form = box();
  form.elements.command.value = "whisper";
  for (const choice of form.querySelectorAll("[name=to]")) {
    choice.checked = isWarden ? ids.split(" ").includes(choice.value) : choice.value === ids;
  }
  form.elements.text.dispatchEvent(new Event("input", { bubbles: true }));
}

// A player's box is next to a new whisper, so an answer typed straight into it must not go to everyone.
function expectAnswer() {
  const reply = panel.querySelector(".unread [data-replies]");
  if (isWarden || !reply || expected.has(reply.form.elements.line.value)) return;
  expected.add(reply.form.elements.line.value);
  const { command, text } = box().elements;
  if (command.value === "say" && !text.value) whisperTo(reply.dataset.replies);
}

// On a player's laptop the talk heads the side column.
function place() {
  if (isWarden || wide.matches !== (panel.parentNode === home.parentNode)) return;
  const focused = panel.contains(document.activeElement) && document.activeElement;
  if (wide.matches) document.querySelector(".column.talk").prepend(panel);
  else home.after(panel);
  if (focused) focused.focus({ preventScroll: true });
}

if (panel) {
  document.addEventListener("click", ({ target }) => {
    if (target.dataset.replies) whisperTo(target.dataset.replies), box().elements.text.focus();
    if (target.id === "unread") {
      goTo(panel.querySelector(".unread") ?? document.querySelector(".said .unread"));
    }
    if (target === mark) goTo(newest());
  });
  mark.append("● Talk");
  document.getElementById("panel-unread").after(mark);
  panel.addEventListener("drawn", watchNewest);
  panel.addEventListener("drawn", expectAnswer);
  wide.addEventListener("change", place);
  place();
}
