// The marks on one sentence: shades, suggestions, borrowed runs and markup, with offsets in UTF-16 units.

import { element } from "../elements.js";
import { sharedEnds, unitsBefore } from "./sentences.js";

export function marksOf(check) {
  const marks = [
    ...check.protected.map((span) => ({ ...span, style: "markup" })),
    ...check.shades.map((shade) => ({ ...shade, style: shade.level })),
    ...check.suggestions.map((suggestion) => ({ ...suggestion, style: "odd" })),
    ...check.borrowings.map((borrowing) => ({ ...borrowing, style: "borrowed" })),
  ];
  const inUnits = (offset) => unitsBefore(check.input, offset);
  return marks.map((mark) => ({ ...mark, start: inUnits(mark.start), end: inUnits(mark.end) }));
}

export const isRemark = (mark) => mark.style === "odd" || mark.style === "borrowed";

/** The marks that an edit did not touch, moved to their new places. They spare the eye a flicker. */
export function carriedOver(marks, old, fresh) {
  const [head, tail] = sharedEnds(old, fresh);
  const shift = fresh.length - old.length;
  return marks.flatMap((mark) => {
    if (mark.end < head) return [mark];
    return mark.start > old.length - tail ? [{ ...mark, start: mark.start + shift, end: mark.end + shift }] : [];
  });
}

/** The sentence as nodes, cut wherever a mark starts or ends. */
export function painted(text, marks) {
  const cuts = [...new Set([0, text.length, ...marks.flatMap(({ start, end }) => [start, end])])].sort((a, b) => a - b);
  return cuts.slice(1).map((end, number) => {
    const start = cuts[number];
    const styles = marks.filter((mark) => mark.start <= start && start < mark.end).map((mark) => mark.style);
    if (!styles.length) return text.slice(start, end);
    return element("span", { class: styles.join(" "), "data-start": start }, text.slice(start, end));
  });
}
