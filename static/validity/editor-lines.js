// A proof as a list of {assumptions, formula, justification}. A line's number is its place.

export const COLUMNS = ["assumptions", "formula", "justification"];

export const blankLine = () => ({ assumptions: "", formula: "", justification: "" });

export const isBlank = (line) => !line.formula.trim() && !line.justification.trim();

/** The proof as it is printed in the book. Blank lines at the end are no part of it. */
export function write(lines) {
  return lines
    .slice(0, lines.findLastIndex((line) => !isBlank(line)) + 1)
    .map(({ assumptions, formula, justification }, index) =>
      [assumptions.trim(), `(${index + 1})`, formula.trim(), justification.trim()]
        .filter(Boolean)
        .join(" "),
    )
    .join("\n");
}

// A number after TI or SI names an entry in the catalogue, unless SI cites nothing before it.
function halves(justification) {
  const [, citing = justification, entry = ""] = justification.match(/^(|.*?[^a-z])([ts]\.?i(?![a-rt-z]).*)$/is) ?? [];
  return !citing.trim() && /^si[\d\s,?]*$/i.test(entry) ? [entry, ""] : [citing, entry];
}

function renumber(line, moved) {
  const numbers = (text) => text.replace(/\d+/g, (digits) => moved(Number(digits)));
  const [citing, entry] = halves(line.justification);
  return {
    assumptions: numbers(spelledOut(line.assumptions)).replace(/\?,?|,\s*\?$/g, ""),
    formula: line.formula,
    justification: numbers(citing) + entry,
  };
}

// Left as it is, 1-3 would take in a line put between its ends.
const spelledOut = (assumptions) =>
  assumptions.replace(/\b(\d{1,3}) ?- ?(\d{1,3})\b/g, (range, first, last) =>
    Array.from({ length: last - first + 1 }, (_, step) => Number(first) + step).join(",") || range,
  );

/**
 * Put `added` in place of `count` lines at `index`, so that every citation still means the same
 * line. One whose line is gone becomes "?". Added lines cite each other by their own `number`.
 */
export function splice(lines, index, count, added) {
  const shifted = (number) => {
    if (number <= index || number > lines.length) return number;
    return number <= index + count ? "?" : number - count + added.length;
  };
  const places = new Map(added.map((line, place) => [line.number, index + place + 1]));
  return [
    ...lines.slice(0, index).map((line) => renumber(line, shifted)),
    ...added.map((line) => renumber(line, (number) => places.get(number) ?? shifted(number))),
    ...lines.slice(index + count).map((line) => renumber(line, shifted)),
  ];
}

function parts(justification) {
  const [citing, entry] = halves(justification);
  return [citing.match(/\d+|\?/g) ?? [], (citing.replace(/[\d,?]/g, "") + entry).trim()];
}

export const withRule = (justification, rule) => `${parts(justification)[0]} ${rule}`.trim();

/** Cite one more line. It fills the gap left by a deleted line, if there is one. */
export function withCitation(justification, number) {
  const [cited, rule] = parts(justification);
  cited[cited.includes("?") ? cited.indexOf("?") : cited.length] = number;
  return `${cited} ${rule}`.trim();
}
