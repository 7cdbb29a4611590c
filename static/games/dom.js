// Making and wording elements.

/** @type {Make} */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

export const button = (className, onclick, ...children) =>
  make("button", { type: "button", className, onclick }, ...children);

export const parsePage = (html) => new DOMParser().parseFromString(html, "text/html");

/** Writing the same words again would make a screen reader repeat them. */
export function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
