// Sends the correction forms to the REST API. The token lives in this tab's session storage, never in a cookie.

const { root } = document.documentElement.dataset;
const api = `${root}api/v1/`;
const signIn = document.getElementById("sign-in");
const suggestions = document.getElementById("known-names");
const editor = () => JSON.parse(sessionStorage.getItem(api));

function showEditor() {
  document.body.classList.toggle("correcting", Boolean(editor()));
  document.getElementById("author").textContent = editor()?.author ?? "";
}

function start(event) {
  event.preventDefault();
  const { author, token } = event.target.elements;
  sessionStorage.setItem(api, JSON.stringify({ author: author.value, token: token.value.trim() }));
  token.value = "";
  signIn.open = false;
  showEditor();
  document.getElementById("sign-out").focus();
}

function stop() {
  sessionStorage.removeItem(api);
  showEditor();
  signIn.querySelector("summary").focus();
}

// Only what was edited is sent, so that "more than 80" does not become 80 when another field is mended.
function changes(form) {
  const changed = {};
  for (const field of form.querySelectorAll("[data-change]")) {
    if (field.type === "checkbox") {
      if (field.checked !== field.defaultChecked) changed[field.name] = field.checked;
    } else if (field.type === "select-one") {
      if (!field.selectedOptions[0].defaultSelected) changed[field.name] = field.value;
    } else if (field.value !== field.defaultValue) {
      const value = field.value.trim();
      changed[field.name] = value === "" ? null : field.type === "number" ? Number(value) : value;
    }
  }
  return changed;
}

async function record(form, action) {
  const correction = { action, author: editor().author };
  for (const field of form.querySelectorAll("[name]:not([data-change])")) correction[field.name] = field.value || null;
  if (action === "amend") correction.changes = changes(form);
  const response = await fetch(`${api}corrections`, {
    method: "POST",
    headers: { Authorization: `Bearer ${editor().token}`, "Content-Type": "application/json" },
    body: JSON.stringify(correction),
  });
  if (response.status === 401) throw new Error("the token is wrong. Choose “Stop correcting”, and give it again.");
  if (!response.ok) throw new Error((await response.json()).detail);
}

async function submit(event) {
  event.preventDefault();
  const form = event.target;
  const fault = form.querySelector(".fault");
  event.submitter.disabled = true;
  try {
    await record(form, event.submitter.value);
    form.reset();
    if (event.submitter.value === "drop") location.assign(`${root}corrections`);
    else location.reload();
  } catch (error) {
    const unsure = error instanceof TypeError || error instanceof SyntaxError;
    fault.textContent = unsure ? "The server did not answer. Reload to see whether this was saved." : `Not saved: ${error.message}`;
    fault.hidden = false;
    event.submitter.disabled = false;
  }
}

async function suggest({ target: field }) {
  const typed = field.value;
  const collection = field.dataset.suggest || field.form.elements.thing.selectedOptions[0].dataset.collection;
  const response = await fetch(`${api}${collection}?${new URLSearchParams({ q: typed, limit: 10 })}`).catch(() => null);
  if (!response?.ok || field.value !== typed) return;
  const { items } = await response.json();
  // Namesakes are told apart by their ids.
  const unique = (item) => items.filter((other) => other.label === item.label).length === 1;
  suggestions.replaceChildren(...items.map((item) => new Option(item.label, unique(item) ? item.label : item.id)));
}

if (signIn) {
  signIn.addEventListener("submit", start);
  signIn.querySelector("button").disabled = false;
  document.getElementById("sign-out").addEventListener("click", stop);
  for (const form of document.querySelectorAll("[data-correction]")) form.addEventListener("submit", submit);
  for (const field of document.querySelectorAll("[data-suggest]")) field.addEventListener("input", suggest);
  showEditor();
}
