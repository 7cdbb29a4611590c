// Bring part of a page up to date without disturbing what its reader is in the middle of.
// Changes to its `data-announce` parts are read out.

const READERS_OWN = {
  value: "select, textarea, input:not([type=hidden], [type=radio], [type=checkbox])",
  checked: "input",
  selected: "option",
  open: "details",
};
const opened = new WeakSet();
const news = (element) => [...element.querySelectorAll("[data-announce]")].map((each) => each.innerText).join(" ");

// Idiomorph would move the controls of a form that has gone, as they were left, into the next one.
function dropOldForms(element, fresh) {
  const current = new Set([...fresh.querySelectorAll("form[id]")].map((form) => form.getAttribute("id")));
  for (const form of element.querySelectorAll("form[id]:not([data-keep] *)")) {
    if (!current.has(form.getAttribute("id"))) form.remove();
  }
}

export function morph(element, fresh) {
  const oldNews = news(element);
  dropOldForms(element, fresh);
  Idiomorph.morph(element, fresh, {
    callbacks: {
      beforeNodeMorphed: (old) => !old.hasAttribute?.("data-keep"),
      // A fold is the reader's to open and shut, until the server first says that it is needed.
      afterNodeMorphed: (old) => {
        if (old.matches?.("details[data-open]") && !opened.has(old)) {
          opened.add(old);
          old.open = true;
        }
      },
      beforeAttributeUpdated: (name, node) => !(name in READERS_OWN && node.matches(READERS_OWN[name])),
    },
  });
  htmx.process(element);
  if (news(element) !== oldNews) document.getElementById("announcer").textContent = news(element);
}
