// The editor: it ties the text field to its marks, the offer at the cursor, the advice and the keys.

import { toast } from "../toast.js";
import { Backdrop } from "./backdrop.js";
import { Checker } from "./checker.js";
import { isLatex, keepDraft } from "./keeping.js";
import { isRemark } from "./marks.js";
import { choicesFor, citationText, showOffer } from "./offer.js";
import { Panel } from "./panel.js";
import { lookUp } from "./phrases.js";
import { unitsBefore } from "./sentences.js";
import { recallCorpus } from "./storage.js";

const PAUSE = 250;
const form = document.getElementById("editor");
const { text: field, corpora } = form.elements;
const [box, dialog] = [form.querySelector(".offer"), document.querySelector("dialog.lookup")];
const panel = new Panel(document.getElementById("advice"), form.dataset.sentence);
const backdrop = new Backdrop(form.querySelector(".backdrop"), (wording) => checker?.marksFor(wording));
const counted = (count, noun) => `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;
let checker, timer, offered;
let isLearning = false;

const current = () => backdrop.at(field.selectionStart);
/** Only marks that the server gave for this very wording may be acted on. */
const remarksOn = (sentence) => checker.marksFor(sentence.wording)?.filter(isRemark) ?? [];

function refresh() {
  const sentence = current();
  const caret = field.selectionStart - sentence.start;
  const isPoint = field.selectionStart === field.selectionEnd && document.activeElement === field;
  const mark = isPoint && remarksOn(sentence).find(({ start, end }) => start <= caret && caret <= end);
  offered = mark && { sentence, mark, choices: choicesFor(mark, isLatex(field.value)) };
  const piece = mark && [...sentence.node.children].findLast(({ dataset }) => dataset.start < mark.end);
  showOffer(box, piece, offered?.choices ?? [], (choice) => replace(sentence, choice));
  backdrop.light(sentence);
  panel.compare(sentence.wording);
}

function showAnswers() {
  backdrop.repaint();
  const total = (count) => backdrop.sentences.reduce((sum, sentence) => sum + count(sentence), 0);
  const waiting = total(({ wording }) => !checker.marksFor(wording));
  const state = waiting ? `${counted(waiting, "sentence")} to check` : counted(total((one) => remarksOn(one).length), "remark");
  document.getElementById("tally").textContent = `${counted(total(({ words }) => words), "word")} · ${state}`;
  refresh();
}

async function consult() {
  timer = clearTimeout(timer);
  if (isLearning) return;
  const own = checker;
  // Nearest the cursor first. A pause in typing lets the work go on.
  const wanted = () => {
    const distance = (sentence) => Math.abs(sentence.start - field.selectionStart);
    const sentences = own === checker && !timer ? backdrop.sentences : [];
    return sentences.toSorted((a, b) => distance(a) - distance(b)).map(({ wording }) => wording);
  };
  own.prune(backdrop.sentences.map(({ wording }) => wording));
  showAnswers();
  const work = [own.work(wanted, showAnswers), panel.show(own.corpus, current().wording).then(refresh)];
  await Promise.all(work).catch((error) => toast(error.message));
}

function consultSoon() {
  refresh();
  clearTimeout(timer);
  timer = setTimeout(consult, PAUSE);
}

function follow() {
  backdrop.follow(field.value);
  consultSoon();
}

async function takeCorpus() {
  const own = (checker = new Checker(form.dataset.check, corpora.value));
  field.lang = backdrop.root.lang = corpora.selectedOptions[0].dataset.language;
  isLearning = true;
  panel.notice("no-sentence");
  const slow = setTimeout(() => own === checker && panel.notice("learning"), 500);
  await own.ask(["."]).catch((error) => toast(error.message));
  clearTimeout(slow);
  if (own !== checker) return;
  isLearning = false;
  consult();
}

function replace(sentence, { start, end, text }) {
  field.focus();
  field.setSelectionRange(sentence.start + start, sentence.start + end);
  // No newer interface puts a change on the field's own undo stack.
  document.execCommand("insertText", false, text);
}

function goToRemark(isBackwards) {
  const remarks = backdrop.sentences.flatMap((sentence) => remarksOn(sentence).map(({ start }) => sentence.start + start)).sort((a, b) => a - b);
  const here = field.selectionStart;
  const next = isBackwards ? (remarks.findLast((start) => start < here) ?? remarks.at(-1)) : (remarks.find((start) => start > here) ?? remarks[0]);
  if (next === undefined) return toast("There is no remark to go to.");
  field.setSelectionRange(next, next);
  consultSoon();
  (box.hidden ? current().node : box).scrollIntoView({ block: "nearest" });
}

function openLookup(phrase) {
  dialog.showModal();
  lookUp(phrase.trim().replace(/\s+/g, " ").replace(/[[\]{}?#\\]/g, "\\$&"), corpora.value);
}

field.addEventListener("keydown", (event) => {
  const { key, code, altKey, shiftKey } = event;
  const isCommand = event.ctrlKey || event.metaKey;
  if (event.isComposing) return;
  refresh();
  const number = key === "Tab" && !shiftKey ? 1 : altKey && Number(code.match(/^Digit(\d)$/)?.[1]);
  const choice = !isCommand && offered?.choices?.[number - 1];
  if (choice) {
    replace(offered.sentence, choice);
  } else if (key === "Escape" && offered) {
    checker.ignore(offered.sentence.wording, offered.mark);
    showAnswers();
  } else if (key === "F8") {
    goToRemark(shiftKey);
  } else if (key === "k" && isCommand) {
    openLookup(field.value.slice(field.selectionStart, field.selectionEnd));
  } else {
    return;
  }
  event.preventDefault();
});

panel.root.addEventListener("click", ({ target }) => {
  const data = target.closest(".remark button")?.dataset;
  const sentence = current();
  if (!data || sentence.wording !== panel.shown) return;
  const [start, end] = [data.start ?? data.end, data.end].map((offset) => unitsBefore(sentence.wording, Number(offset)));
  replace(sentence, { start, end, text: data.text ?? citationText(data, isLatex(field.value)) });
});

field.addEventListener("input", follow);
field.addEventListener("blur", refresh);
window.addEventListener("resize", refresh);
document.addEventListener("selectionchange", () => document.activeElement === field && consultSoon());
// A press on the offer must not take the focus, or the offer would go before the click arrives.
box.addEventListener("pointerdown", (event) => event.preventDefault());
corpora.addEventListener("change", takeCorpus);
document.addEventListener("phrase", ({ detail }) => openLookup(detail));

recallCorpus(corpora);
takeCorpus();
keepDraft(form, follow);
follow();
