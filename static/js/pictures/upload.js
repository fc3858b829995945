// Sends one picture to the campaign's library.
const PATIENCE = 300000; // ms, enough for the largest file on a slow link
const SIGNED_OUT = "You are signed out. Reload the page.";
const REFUSALS = { 403: SIGNED_OUT, 404: SIGNED_OUT, 413: "That file is too large. Add a smaller copy." };

// Gives the picture's `key` and `name`, or a `refusal`.
export async function uploadPicture(address, file) {
  const body = new FormData();
  body.set("picture", file);
  const token = document.body.dataset.csrf ?? document.querySelector("[name=csrfmiddlewaretoken]").value;
  try {
    const [headers, signal] = [{ "X-CSRFToken": token }, AbortSignal.timeout?.(PATIENCE)];
    const response = await fetch(address, { method: "POST", body, headers, signal });
    return response.status in REFUSALS ? { refusal: REFUSALS[response.status] } : await response.json();
  } catch {
    return { refusal: "The server did not answer. Try again, or try a smaller copy." };
  }
}
