// The small box under the remark at the cursor, with what can be done about it.

import { element } from "../elements.js";

/** Each has a `label` and a `note` to show, and the `text` to put from `start` to `end` of the sentence. */
export function choicesFor(mark, isLatex) {
  if (mark.style === "odd") {
    return mark.alternatives.map(({ text, count, phrase }) => ({ label: text, note: `${count.toLocaleString()} × ${phrase}`, start: mark.start, end: mark.end, text }));
  }
  return mark.lines[0].citations.slice(0, 1).map((citation) => ({
    label: "Cite", note: citation.label, start: mark.end, end: mark.end, text: citationText(citation, isLatex),
  }));
}

export function citationText({ label, key }, isLatex) {
  if (!isLatex) return ` (${label})`;
  return key ? `~\\cite{${key}}` : ` (${label.replace(/[&%$#_{}]/g, "\\$&")})`;
}

export function showOffer(box, piece, choices, choose) {
  box.hidden = !piece || !choices.length;
  if (box.hidden) return;
  box.replaceChildren(
    ...choices.map((choice, number) => {
      const key = element("kbd", {}, number ? `Alt ${number + 1}` : "Tab");
      const button = element("button", {}, element("bdi", { class: "sentence" }, choice.label), element("bdi", { class: "hint" }, choice.note), key);
      Object.assign(button, { type: "button", tabIndex: -1, onclick: () => choose(choice) });
      return button;
    }),
  );
  const [sheet, place] = [box.parentNode.getBoundingClientRect(), [...piece.getClientRects()].at(-1)];
  box.style.top = `${place.bottom - sheet.top + 6}px`;
  box.style.left = `${Math.max(0, Math.min(place.left - sheet.left - 12, sheet.width - box.offsetWidth))}px`;
}
