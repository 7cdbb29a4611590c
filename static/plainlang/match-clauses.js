// A first cut of a provision into clauses, for its author to adjust.

const words = (list) => list.replaceAll(" ", "\\s+");
// These join whole clauses wherever they stand.
const JOINING = words(
  "if and only if|if, and only if|but otherwise|(?:but |and )?only if|even if|if|unless|" +
    "provided, however, that|provided that|on condition that|(?:as|so) long as|in which case|" +
    "except (?:that|when|where)|whenever",
);
// These do so only at a clause's edge: "search and seizure" and "the place where" stay whole.
const EDGE = "and/or|and|or|but|either|then|otherwise|when|where|except|however";
const SUBJECT = "the|a|an|it|he|she|they|you|we|there|such|that|this|his|her|their|your|its";
const VERB = "is|are|was|were|has|have|had|does|shall|may|must|will|can";
const NUMBER = String.raw`\((?:[a-z]|[ivx]{1,4}|\d{1,3})\)`;

const BOUNDARY = new RegExp(
  [
    String.raw`\b(?:${JOINING})\b`,
    String.raw`[;—]|:(?!\d)|\n[ \t]*\n`,
    String.raw`[.?!](?=\s|$)`,
    String.raw`\n(?=[ \t]*(?:${NUMBER}|\d{1,3}[.)]\s|[•*-]\s))`,
    String.raw`,(?=\s+(?:${EDGE}|${SUBJECT})\b|\s+${NUMBER})`,
    String.raw`\b(?:and|or|but|then)(?=\s+(?:${SUBJECT}|${VERB})\b|\s+${NUMBER})`,
  ].join("|"),
  "giu",
);
const LEADING = new RegExp(
  String.raw`^(?:[\s,•*–-]|${NUMBER}|\d{1,3}[.)]\s|(?:${JOINING}|${EDGE})(?![\p{L}-]))+`,
  "iu",
);
const TRAILING = /(?:[ ,;:.–—-]|\b(?:and|or|but|either)\b){1,20}$/i;

// A full stop ends a sentence after a word, unless the word is an abbreviation.
const endsSentence = (before) => /[\p{L}\d)”"]$/u.test(before) && !/\b(?:\p{L}|no|sec|art|mrs?|ms|dr|st|etc)$/iu.test(before);

export const oneLine = (text) => text.replace(/\s+/g, " ").trim();

/** Without the numbering, connectives and punctuation at its ends. */
export const trimmed = (text) => oneLine(text).replace(LEADING, "").replace(TRAILING, "");

/** The distinct clauses of a provision, in order. */
export function clauses(provision) {
  const mark = (cut, at) => (!".?!".includes(cut) || endsSentence(provision.slice(Math.max(0, at - 8), at)) ? ";" : cut);
  const found = provision.replace(BOUNDARY, mark).split(";").map(trimmed);
  return [...new Set(found.filter((clause) => /\p{L}/u.test(clause)))];
}
