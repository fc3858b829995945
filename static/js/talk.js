// Answering whispers, and where the talk stands on a wide screen.
const panel = document.getElementById("panel-talk");
const home = panel?.previousElementSibling;
const isWarden = document.body.matches(".warden");
const wide = matchMedia(`(min-width: ${isWarden ? "72rem" : "900px"})`);
const expected = new Set(); // keys of whispers
const box = () => document.getElementById(isWarden ? "note-box" : "talk-box");

function openNow() {
  if (panel.closest("[data-page][hidden]")) document.querySelector("[data-tab=main]").click();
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

// In a scene the middle belongs to the slips, so the talk moves to the side if there is one.
function place() {
  const side = isWarden ? "#panel-journal" : ".column.talk > [data-page]";
  const isBeside = wide.matches && Boolean(panel.querySelector(".in-scene"));
  if (isBeside !== (panel.parentNode === home.parentNode)) return;
  const focused = panel.contains(document.activeElement) && document.activeElement;
  if (isBeside) document.querySelector(side)[isWarden ? "after" : "before"](panel);
  else home.after(panel);
  if (focused) focused.focus({ preventScroll: true });
}

if (panel) {
  document.addEventListener("click", ({ target }) => {
    if (target.dataset.replies) whisperTo(target.dataset.replies), box().elements.text.focus();
    if (target.id !== "unread") return;
    openNow();
    const whisper = panel.querySelector(".unread");
    whisper?.querySelector("button").focus({ preventScroll: true });
    whisper?.scrollIntoView({ block: "center" });
  });
  panel.addEventListener("drawn", place);
  panel.addEventListener("drawn", expectAnswer);
  wide.addEventListener("change", place);
  place();
}
