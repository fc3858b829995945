// What someone has half filled in, kept through other people's changes, a sleep and a reload.
const STORE = `drafts ${location.pathname}`;
const KEPT = 40;
const drafts = new Map(JSON.parse(sessionStorage.getItem(STORE)));
const inDialog = new Map(); // kept only while that dialog is open
const draftsFor = (form) => (form.closest("dialog") ? inDialog : drafts);

const CONTROLS = "input[name]:not([type=hidden], [type=file]), select[name], textarea[name]";
const controls = (form) => [...form.querySelectorAll(CONTROLS)];
const ticked = (control) => ["radio", "checkbox"].includes(control.type);
// Two fields may share a name, each shown for other values of an earlier one.
const nameOf = (control) =>
  [control.closest("[data-when]")?.dataset.is, control.name, ticked(control) && control.value].join("|");
const store = () => sessionStorage.setItem(STORE, JSON.stringify([...drafts].slice(-KEPT)));

export function keep(form) {
  const id = form.getAttribute("id");
  if (!id || !form.closest(".panel, dialog")) return;
  draftsFor(form).delete(id);
  const valueOf = (control) => (ticked(control) ? control.checked : control.value);
  const values = controls(form).map((control) => [nameOf(control), valueOf(control)]);
  draftsFor(form).set(id, Object.fromEntries(values));
  store();
}

export function forget(form) {
  draftsFor(form).delete(form.getAttribute("id"));
  store();
}

export function forgetDialog() {
  inDialog.clear();
}

export function restore(form) {
  const draft = draftsFor(form).get(form.getAttribute("id")) ?? {};
  for (const control of controls(form)) {
    const [kept, property] = [draft[nameOf(control)], ticked(control) ? "checked" : "value"];
    if (kept !== undefined && control[property] !== kept) control[property] = kept;
  }
}
