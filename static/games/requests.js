// Requests that htmx does not make.

export const pageHeaders = () => JSON.parse(document.body.getAttribute("hx-headers") ?? "{}");

export const fieldsOf = (form) => new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));

/** Gives up if the whole answer has not come within `patience` milliseconds. */
export function request(url, patience, options) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), patience);
  return fetch(url, { headers: pageHeaders(), cache: "no-store", signal: controller.signal, ...options });
}
