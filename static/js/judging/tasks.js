// Draws the five tasks. Each gives its elements, and `read`, which turns the pressed button into an answer.
// A button with `aria-keyshortcuts` is pressed by that key.

import { element } from "../elements.js";

const sentence = (language, ...parts) => element("p", { class: "sentence", lang: language, dir: "auto" }, ...parts);
const titled = (title, ...children) => element("section", { class: "card" }, element("h2", {}, title), ...children);
const input = (item) => titled("Sentence", sentence(item.language, item.input));
const hint = (text) => element("p", { class: "hint" }, text);
const save = () => element("button", { class: "primary" }, "Save and go on", element("kbd", {}, "Enter"));

function pairs(title, item, examples = item.examples) {
  const sides = ({ source, target, language }) => [sentence(item.language, source), ...(target ? [sentence(language, target)] : [])];
  return titled(title, ...examples.map((example) => element("div", { class: "shown-pair" }, ...sides(example))));
}

/** `options` are triples of a value, a label and a key. */
function choosing(shown, options, answer) {
  const buttons = options.map(([value, label, key]) =>
    element(
      "button",
      { "aria-keyshortcuts": key, "aria-pressed": value === answer?.value },
      element("kbd", {}, key),
      element("bdi", {}, label),
    ),
  );
  return {
    parts: [...shown, element("div", { class: "choices" }, ...buttons)],
    read: (button) => button && { value: options[buttons.indexOf(button)][0] },
  };
}

function sliding(shown, { steps }, answer) {
  const [low, high] = [steps[0], steps.at(-1)];
  const slider = element("input", { type: "range", min: 0, max: 100, "aria-label": `From ${low} to ${high}` });
  const output = element("output", {}, "Move the slider to answer.");
  const button = Object.assign(save(), { disabled: true });
  // A slider always has a value, so only a touch makes it an answer.
  const touch = () => {
    slider.classList.add("touched");
    output.textContent = slider.value;
    button.disabled = false;
  };
  for (const type of ["input", "click"]) slider.addEventListener(type, touch);
  if (answer) {
    slider.value = answer.value;
    touch();
  }
  const ends = element("p", { class: "slider-ends" }, element("bdi", {}, low), output, element("bdi", {}, high));
  return {
    parts: [...shown, element("div", { class: "slider" }, slider, ends), button],
    focus: slider,
    read: () => !button.disabled && { value: slider.valueAsNumber },
  };
}

function rate(item, answer, study) {
  const shown = [input(item), pairs("Example", item)];
  if (study.slider) return sliding(shown, study, answer);
  return choosing(shown, study.steps.map((label, index) => [index + 1, label, String(index + 1)]), answer);
}

function compare(item, answer) {
  const sides = item.sides.map((examples, index) => pairs(`Side ${"AB"[index]}`, item, examples));
  const options = [["first", "Side A", "1"], ["tie", "No difference", "2"], ["second", "Side B", "3"]];
  return choosing([input(item), element("div", { class: "shown-sides" }, ...sides)], options, answer);
}

function paraphrase(item, answer) {
  const shown = item.wordings.map(([before, words, after], index) =>
    titled(index ? "Second wording" : "First wording", sentence(item.language, before, element("mark", {}, words), after)),
  );
  return choosing(shown, [["yes", "Yes", "Y"], ["no", "No", "N"]], answer);
}

function mark(item, answer) {
  const characters = [...item.input]; // Offsets count code points.
  const slice = (start, end) => characters.slice(start, end).join("");
  const words = item.words.map(({ start, end }, index) => {
    const isMarked = Boolean(answer?.spans.some((span) => span.start <= start && end <= span.end));
    return element("span", { role: "checkbox", "aria-checked": isMarked, tabindex: index ? -1 : 0 }, slice(start, end));
  });
  const pieces = words.flatMap((word, index) => [slice(item.words[index - 1]?.end ?? 0, item.words[index].start), word]);
  const line = sentence(item.language, ...pieces, slice(item.words.at(-1).end));
  const toggle = (word) => (word.ariaChecked = word.ariaChecked !== "true");
  line.classList.add("markable");
  line.addEventListener("click", ({ target }) => words.includes(target) && toggle(target));
  line.addEventListener("keydown", (event) => {
    const { key, target, shiftKey } = event;
    const forward = line.matches(":dir(rtl)") ? -1 : 1;
    const here = words.indexOf(target);
    const next = words[{ ArrowRight: here + forward, ArrowLeft: here - forward, Home: 0, End: words.length - 1 }[key]];
    if (!next && key !== " ") return;
    event.preventDefault();
    if (!next) return toggle(target);
    if (shiftKey) target.ariaChecked = next.ariaChecked = true;
    [target.tabIndex, next.tabIndex] = [-1, 0];
    next.focus();
  });
  const keys = hint("Tap a word, or move with the arrow keys and mark it with Space. Shift marks as you move.");
  return {
    parts: [titled("Sentence", line, keys), pairs("Examples", item), save()],
    focus: words[0],
    read: () => ({ spans: item.words.filter((_, index) => words[index].ariaChecked === "true") }),
  };
}

function postEdit(item, answer) {
  const [{ source, target, language }] = item.examples;
  const field = element("textarea", { class: "sentence", lang: language, dir: "auto", rows: 3, required: "", "aria-label": "Translation" });
  field.value = answer?.text ?? target;
  let keystrokes = answer?.keystrokes ?? 0;
  // Each change counts once, as a phone's keyboard and an input method report no keys.
  field.addEventListener("input", () => keystrokes++);
  const stored = titled("The translation below was made for", sentence(item.language, source));
  return {
    parts: [input(item), stored, titled("Translation", field, hint("Shift and Enter start a new line.")), save()],
    focus: field,
    read: () => ({ text: field.value, keystrokes }),
  };
}

export const TASKS = { rate, compare, mark, paraphrase, "post-edit": postEdit };
