// Keeps a report's words in this browser until the server has confirmed them. Each tab has its own copy.
export const FIELDS = ["title", "warning", "text"];
const { elements } = document.getElementById("editor");
const { report, savedTab, savedEdits } = document.getElementById("autosave").dataset;
const PREFIX = `unsaved report ${report} `;

export const tab = crypto.getRandomValues(new Uint32Array(2)).join("-");

export function keep(edits) {
  const words = Object.fromEntries(FIELDS.map((name) => [name, elements[name].value]));
  localStorage.setItem(PREFIX + tab, JSON.stringify({ tab, edits, version: elements.version.value, words }));
}

export function forget() {
  localStorage.removeItem(PREFIX + tab);
}

// Puts back words that an earlier tab left and the server lacks. Returns whether there were any.
export function restore() {
  for (const key of Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))) {
    const copy = JSON.parse(localStorage.getItem(key));
    localStorage.removeItem(key);
    const savedLast = copy.tab === savedTab;
    if (savedLast && copy.edits <= Number(savedEdits)) continue;
    if (FIELDS.every((name) => elements[name].value === copy.words[name])) continue;
    for (const name of FIELDS) elements[name].value = copy.words[name];
    // With the version that they were typed over, the server refuses to lose what was saved since.
    if (!savedLast) elements.version.value = copy.version;
    return true;
  }
  return false;
}
