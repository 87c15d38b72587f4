// The marks are drawn on a copy of the text behind the text field, which keeps its own undo and input methods.
// An edit rebuilds only the sentences that it changed, and the browser lays out only their paragraph.

import { element } from "../elements.js";
import { carriedOver, painted } from "./marks.js";
import { paragraphsOf, sentencesOf, sharedEnds, wording } from "./sentences.js";

/** Make `items` and their nodes follow `texts`. `make` gets a new text, and the item that it replaces. */
function reconcile(parent, items, texts, make) {
  const [head, tail] = sharedEnds(items.map((item) => item.text), texts);
  const gone = items.slice(head, items.length - tail);
  const fresh = texts.slice(head, texts.length - tail).map((text, number) => make(text, gone[number]));
  const next = tail ? items.at(-tail).node : null;
  const reused = new Set(fresh.map((item) => item.node));
  for (const { node } of gone) if (!reused.has(node)) node.remove();
  for (const { node } of fresh) if (!node.parentNode) parent.insertBefore(node, next);
  return [...items.slice(0, head), ...fresh, ...items.slice(items.length - tail)];
}

export class Backdrop {
  #paragraphs = [];
  #current;
  /** Each has its `text`, the `wording` that is checked, its `start` in the draft, `marks` and a `node`. */
  sentences = [];

  /** `marksFor(wording)` gives the marks of a sentence, or nothing while they are not known. */
  constructor(root, marksFor) {
    this.root = root;
    this.marksFor = marksFor;
  }

  follow(draft) {
    // A last line that is empty takes up room only if something ends it.
    this.#paragraphs = reconcile(this.root, this.#paragraphs, paragraphsOf(`${draft}\n`), (text, old) => {
      const node = old?.node ?? element("div", {}, element("p"));
      node.dataset.text = text;
      const sentences = reconcile(node.firstChild, old?.sentences ?? [], sentencesOf(text), (...edit) => this.#sentence(...edit));
      return { text, node, sentences };
    });
    this.sentences = this.#paragraphs.flatMap((paragraph) => paragraph.sentences);
    let start = 0;
    for (const sentence of this.sentences) {
      sentence.start = start;
      start += sentence.text.length;
    }
  }

  /** Draw again the sentences whose marks have changed. */
  repaint() {
    for (const sentence of this.sentences) {
      const marks = this.marksFor(sentence.wording);
      if (marks && marks !== sentence.marks) this.#paint(sentence, marks);
    }
  }

  at(offset) {
    return this.sentences.findLast((sentence) => sentence.start <= offset);
  }

  light(sentence) {
    this.#current?.node.classList.remove("current");
    sentence?.node.classList.add("current");
    this.#current = sentence;
  }

  #sentence(text, old) {
    const sentence = { text, wording: wording(text), words: text.match(/\S+/g)?.length ?? 0, node: old?.node ?? element("span") };
    this.#paint(sentence, this.marksFor(sentence.wording) ?? (old ? carriedOver(old.marks, old.text, text) : []));
    return sentence;
  }

  #paint(sentence, marks) {
    sentence.marks = marks;
    sentence.node.replaceChildren(...painted(sentence.text, marks));
  }
}
