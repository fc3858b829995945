// The import box reads a file as soon as it is chosen or dropped, and text on Ctrl+Enter.
const form = document.getElementById("box");
const file = form.elements.file;
const read = () => form.querySelector("button.primary").click(); // iOS 15 has no requestSubmit
const carriesFile = (event) => event.dataTransfer.types.includes("Files");

file.addEventListener("change", () => file.files.length && read());

form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) read();
});

document.addEventListener("dragover", (event) => {
  if (!carriesFile(event)) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});

document.addEventListener("dragleave", () => document.body.classList.remove("dropping"));

document.addEventListener("drop", (event) => {
  if (!carriesFile(event)) return;
  event.preventDefault();
  file.files = event.dataTransfer.files;
  read();
});

// The server takes more in a file than in a field, so a very long paste goes as one.
form.addEventListener("formdata", ({ formData }) => {
  const pasted = new File([formData.get("text")], "The pasted text");
  if (pasted.size < 900_000) return;
  formData.set("text", "");
  formData.append("file", pasted);
});
