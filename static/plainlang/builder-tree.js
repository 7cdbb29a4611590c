// The builder's tree. A node is { kind, parts, letter, term }; a gap is a place not yet filled.
// A conditional's parts are its condition, its result and any BUT OTHERWISE.

export const gap = () => ({ kind: "gap", parts: [] });
export const sentence = (letter) => ({ kind: "sentence", letter, parts: [] });
export const not = (part) => ({ kind: "not", parts: [part] });
export const group = (kind, ...parts) => ({ kind, parts });
export const conditional = (term = "IF_THEN") => ({ kind: "conditional", term, parts: [gap(), gap()] });

/** The words before the first clause and between the two, as in the paper's section 10. */
export const TERMS = {
  IF_THEN: { before: "IF", between: "THEN" },
  TRAILING_IF: { before: "", between: "IF", resultFirst: true },
  UNLESS: { before: "UNLESS", between: "" },
  TRAILING_UNLESS: { before: "", between: "UNLESS", resultFirst: true },
  IFF: { before: "IF AND ONLY IF", between: "THEN" },
  TRAILING_IFF: { before: "", between: "IF AND ONLY IF", resultFirst: true },
  ONLY_THEN: { before: "IF", between: "THEN AND ONLY THEN" },
};

export const hasGap = (node) => node.kind === "gap" || node.parts.some(hasGap);
export const isBlank = (node) => node.kind !== "sentence" && node.parts.every(isBlank);
export const isLiteral = (node) => node.kind === "sentence" || (node.kind === "not" && node.parts[0].kind === "sentence");

/** A copy of the tree with `fresh` at `path`. Null removes the part that is there. */
export function replaced(node, path, fresh) {
  const [index, ...rest] = path;
  if (index === undefined) return fresh;
  const part = replaced(node.parts[index], rest, fresh);
  const kept = part ?? (node.kind === "conditional" && index < 2 ? gap() : null);
  const parts = node.parts.map((old, place) => (place === index ? kept : old)).filter(Boolean);
  if (kept) return { ...node, parts };
  return parts.length > 1 ? { ...node, parts } : (parts[0] ?? null);
}

/** Every compound part is bracketed, so the server reads back exactly this tree. */
export function toWords(node) {
  const parts = node.parts.map((part) => (isLiteral(part) || part.kind === "gap" ? toWords(part) : `(${toWords(part)})`));
  switch (node.kind) {
    case "gap":
      return "?";
    case "sentence":
      return node.letter;
    case "not":
      return `NOT ${parts[0]}`;
    case "conditional": {
      const { before, between, resultFirst } = TERMS[node.term];
      const [first, second] = resultFirst ? [parts[1], parts[0]] : parts;
      const otherwise = parts[2] ? `, BUT OTHERWISE, ${parts[2]}` : "";
      return [before, `${first},`, between, second].filter(Boolean).join(" ") + otherwise;
    }
    default:
      return parts.join(` ${node.kind.toUpperCase()} `);
  }
}
