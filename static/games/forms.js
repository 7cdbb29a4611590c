// What every post carries: today's CSRF token, and a token by which the server knows a repeat.

import { make } from "./dom.js";
import { pageHeaders } from "./requests.js";
import { inTab } from "./storage.js";

const newToken = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Signing in changes the CSRF cookie, and may have happened in another tab. */
function renewCsrfToken() {
  const start = `${document.body.dataset.csrfCookie}=`;
  const token = document.cookie.split("; ").find((each) => each.startsWith(start))?.slice(start.length);
  if (token) document.body.setAttribute("hx-headers", JSON.stringify({ ...pageHeaders(), "X-CSRFToken": token }));
  return token;
}

// Before any script that these may move to send something.
for (const type of ["focus", "input", "click", "htmx:afterRequest"]) addEventListener(type, renewCsrfToken, true);

// A control keeps its token until it gets an answer, so trying again is a repeat.
const unanswered = new WeakMap();

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb !== "post") return;
  detail.headers["X-CSRFToken"] = renewCsrfToken() ?? detail.headers["X-CSRFToken"];
  detail.formData.delete("csrfmiddlewaretoken");
  if (!unanswered.has(detail.elt)) unanswered.set(detail.elt, newToken());
  detail.headers["Moothall-Form-Token"] = unanswered.get(detail.elt);
});

document.addEventListener("htmx:beforeOnLoad", ({ detail: { elt, xhr } }) => {
  if (xhr.status < 500) unanswered.delete(elt);
});

// A plain form's token is the page's. Going Back gives a page a new one, since whoever goes back to
// roll again means it. It gives the old one if no answer came, or if the form has `data-makes-one`.
const LAST_SENT = "last form sent";
let pageToken = newToken();

addEventListener("pageshow", ({ persisted }) => {
  const last = inTab.read(LAST_SENT);
  const cameBack = persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  if (cameBack) pageToken = last?.token ?? newToken();
  else if (!last?.makesOne) inTab.remove(LAST_SENT);
});

function fill(form, name, value) {
  if (!value) return;
  const field = form.elements[name] ?? make("input", { type: "hidden", name });
  field.value = value;
  if (!field.form) form.append(field);
}

const sentAt = new WeakMap();

// On the window, so as to come after any script that sends the form itself.
addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented) return;
  if (event.timeStamp - (sentAt.get(form) ?? -Infinity) < 1000) return event.preventDefault();
  sentAt.set(form, event.timeStamp);
  if (form.getAttribute("method") !== "post") return;
  fill(form, "csrfmiddlewaretoken", renewCsrfToken());
  fill(form, "page_owner", pageHeaders()["Moothall-Page-Owner"]);
  fill(form, "form_token", pageToken);
  inTab.write(LAST_SENT, { token: pageToken, makesOne: "makesOne" in form.dataset });
});
