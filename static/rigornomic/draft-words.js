// A proposal's draft as text to read, which is all that is left to do once its editor is closed.

import { showLeft } from "../games/draft-forms.js";

export const proposalWords = (fields) =>
  [...new URLSearchParams(fields)]
    .flatMap(([name, value]) => (/(title|text|earlier|reasoning)$/.test(name) && value ? [value] : []))
    .join("\n\n");

const left = document.getElementById("left-in-editor");
if (left) showLeft(left, left.dataset.editor, proposalWords);
