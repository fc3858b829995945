// A live screen's dialog, which htmx fills when a button with `hx-get` is pressed.
// To keep its first visit light, a phone fetches this and htmx only at the first such press.
import { restoreForms } from "./commands.js";
import { forgetDialog } from "./drafts.js";
import { morph, sayNoDialog } from "./table.js";

const dialog = document.getElementById("dialog");
const dialogBody = dialog.lastElementChild;
let openedBy; // the request whose answer the dialog shows
let htmxLoading;
let wayBack; // the path and scroll position of a dialog with `data-returns`, while another stands in its place
const isReturnedTo = () => Boolean(dialogBody.querySelector("[data-returns]"));

function showDialog({ detail }) {
  openedBy = { path: detail.pathInfo.finalRequestPath }; // with whoever was ticked, if its opener sent that
  forgetDialog();
  restoreForms(dialog);
  if (!dialog.open) dialog.showModal();
  dialog.scrollTo(0, wayBack?.path === openedBy.path ? wayBack.top : 0);
  if (isReturnedTo()) return (wayBack = null);
  dialog.querySelector("[name=name][value=''], [name=name]:not([value]), [autofocus]")?.focus();
}

// The listeners below report a failure, so the promise need not.
const getByHtmx = (path, options) => htmx.ajax("get", path, options).catch(() => {});

function refreshDialog() {
  const asked = openedBy;
  const handler = (_, { xhr }) =>
    xhr.status === 200 && dialog.open && asked === openedBy && morph(dialogBody, xhr.response);
  getByHtmx(asked.path, { source: "#dialog-refresher", handler });
}

async function loadHtmx() {
  // Added to a page that is still loading, htmx would wait for an event that has passed.
  if (document.readyState !== "complete") await new Promise((loaded) => addEventListener("load", loaded));
  await new Promise((onload, onerror) => {
    const script = document.createElement("script");
    document.head.append(Object.assign(script, { src: dialog.dataset.htmx, onload, onerror }));
  });
}

export async function openFirstDialog(path) {
  try {
    await (htmxLoading ??= loadHtmx());
  } catch {
    htmxLoading = null;
    return sayNoDialog();
  }
  getByHtmx(path, { source: dialogBody });
}

dialogBody.addEventListener("htmx:afterSettle", showDialog);
// Listens to the request itself, since its opener may be redrawn away before it fails.
document.addEventListener("htmx:beforeSend", ({ target, detail: { xhr } }) => {
  if (target.id === "dialog-refresher") return;
  if (isReturnedTo()) wayBack = { path: openedBy.path, top: dialog.scrollTop };
  xhr.addEventListener("load", () => xhr.status === 200 || sayNoDialog());
  for (const failure of ["error", "timeout"]) xhr.addEventListener(failure, sayNoDialog);
});
dialog.addEventListener("done", ({ target }) => target.closest("[data-refreshes]") && refreshDialog());
// A sheet also follows what others do, all of which reaches the log.
document.getElementById("panel-log")?.addEventListener("drawn", () => isReturnedTo() && refreshDialog());
dialog.addEventListener("close", () => {
  if (dialog.open) return;
  if (isReturnedTo()) wayBack = null;
  dialogBody.replaceChildren();
  restoreForms(dialog); // which forgets the answers to its forms
  if (wayBack) getByHtmx(wayBack.path, { source: dialogBody });
  document.body.prepend(document.getElementById("toast"));
});
