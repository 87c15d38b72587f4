// <judging-panel>: puts judgments and the means to give them under each match or example of its card.

import { shape } from "../map/shapes.js";
import { element } from "../elements.js";
import { isShortcut } from "./keys.js";
import { post } from "./requests.js";

const ROW = ".example, .match";

function chip({ kind, rating, text, author, mine, rule_off: isOff }) {
  const words = element("bdi", {}, text);
  const said = { rating: [`★ ${rating}`], note: ["“", words, "”"] }[kind] ?? ["✕ ", words];
  const by = element("span", { class: "muted" }, ` ${mine ? "you" : author}${isOff ? ", rule switched off" : ""}`);
  return element("li", { class: `said-${kind}` }, ...said, by);
}

function studyChip({ study, simulated, mean, count }) {
  const from = ` mean of ${count}${simulated ? " simulated" : ""} in ${study}`;
  return element("li", {}, mean.toFixed(1), element("span", { class: "muted" }, from));
}

class JudgingPanel extends HTMLElement {
  #saving = Promise.resolve();

  connectedCallback() {
    if (this.rows) return;
    this.card = this.parentElement;
    this.said = JSON.parse(this.querySelector("script").textContent);
    this.rows = [...this.card.querySelectorAll(ROW)];
    this.rows.forEach((row, lane) => this.equip(row, lane));
    this.card.addEventListener("drawn", () => this.markPlaces());
    this.show();
  }

  equip(row, lane) {
    const [opener, strip] = this.querySelector("template").content.cloneNode(true).children;
    row.querySelector(".example-tools .actions, .remarks .actions").append(opener);
    row.append(strip);
    row.tabIndex = -1;
    const { places } = this.said[lane];
    const buttons = places.map(({ text }, part) =>
      element("button", { type: "button", class: "small", "data-part": part }, element("bdi", {}, text)),
    );
    strip.querySelector(".places").append(...buttons);
    strip.querySelector(".places").hidden = !places.length;
    const note = strip.querySelector("input");
    note.value = this.mine(lane, "note")?.text ?? "";
    const saveNote = () => {
      const value = note.value.trim();
      this.save(lane, "note", () => value);
    };
    opener.addEventListener("click", () => this.open(lane, opener.ariaExpanded !== "true"));
    strip.addEventListener("click", ({ target }) => {
      const { rating, part, note: isNote } = target.closest("button")?.dataset ?? {};
      if (rating) this.rate(lane, Number(rating));
      if (part) this.toggle(lane, Number(part));
      if (isNote !== undefined) saveNote();
    });
    strip.addEventListener("keydown", (event) => {
      const isDone = event.key === "Enter" && event.target === note && !event.isComposing;
      if (!isDone && event.key !== "Escape") return;
      event.preventDefault();
      if (isDone) saveNote();
      this.open(lane, false);
      opener.focus();
    });
  }

  open(lane, isOpen = true) {
    this.rows[lane].querySelector(".judge").ariaExpanded = isOpen;
    this.rows[lane].querySelector(".judging-tools").hidden = !isOpen;
  }

  mine(lane, kind, place = "") {
    return this.said[lane].judgments.find((each) => each.mine && each.kind === kind && each.place === place);
  }

  rate(lane, rating) {
    this.save(lane, "rating", () => (this.mine(lane, "rating")?.rating === rating ? null : rating));
  }

  toggle(lane, part) {
    const { kind, place } = this.said[lane].places[part];
    this.save(lane, kind, () => !this.mine(lane, kind, place), part);
  }

  /** Requests go one at a time, and each works out its value from what the last one left. */
  save(lane, kind, value, part = 0) {
    const failure = this.rows[lane].querySelector(".errorlist");
    const headers = JSON.parse(document.body.getAttribute("hx-headers"));
    this.#saving = this.#saving.then(async () => {
      try {
        const body = { frozen: this.dataset.frozen, row: lane, kind, part, value: value() };
        this.said = (await post(this.dataset.url, body, headers)).rows;
        failure.textContent = "";
        this.show();
      } catch (error) {
        failure.textContent = `Not saved. ${error.message}`;
      }
    });
  }

  show() {
    this.rows.forEach((row, lane) => {
      const { judgments, studies, places } = this.said[lane];
      row.querySelector(".said").replaceChildren(...judgments.map(chip), ...studies.map(studyChip));
      for (const button of row.querySelectorAll("[data-rating]")) {
        button.ariaPressed = this.mine(lane, "rating")?.rating === Number(button.dataset.rating);
      }
      row.querySelectorAll("[data-part]").forEach((button, part) => {
        button.ariaPressed = Boolean(this.mine(lane, places[part].kind, places[part].place));
      });
    });
    this.markPlaces();
  }

  /** Crosses out what someone marked as wrong: its bar on the map, its words in the example, or its rule. */
  markPlaces() {
    const isWrong = (lane, part) => this.said[lane].judgments.some((j) => j.place === this.said[lane].places[part].place);
    for (const each of this.card.querySelectorAll(".bar, .example mark, .rule")) {
      const wrong = this.placesOf(each).some(([lane, part]) => isWrong(lane, part));
      each.classList.toggle("judged-wrong", wrong);
      if (each.matches(".bar")) crossOut(each, wrong);
    }
  }

  /** The lanes and parts that a bar, a marked piece of an example, or a rule stands for. */
  placesOf(part) {
    if (part.dataset.spans) return part.dataset.spans.trim().split(" ").map((key) => key.split(".").map(Number));
    const row = part.closest(ROW);
    return [[this.rows.indexOf(row), [...row.querySelectorAll(".rule")].indexOf(part)]];
  }

  /** Acts on a key that was pressed on or over `target`. Returns whether it did. */
  press(key, target) {
    const part = target.closest(".bar, .example mark, .rule");
    const places = part ? this.placesOf(part) : [];
    const lane = places[0]?.[0] ?? this.rows.indexOf(target.closest(ROW));
    const row = this.rows[lane];
    if (!row) return false;
    if (/^\d$/.test(key) && row.querySelector(`[data-rating="${key}"]`)) {
      this.rate(lane, Number(key));
    } else if (key === "x" && (places.length === 1 || this.said[lane].places.length === 1)) {
      this.toggle(lane, places[0]?.[1] ?? 0);
    } else if (key === "x" || key === "n") {
      this.open(lane);
      row.querySelector(key === "n" ? ".note input" : `[data-part="${places[0]?.[1] ?? 0}"]`)?.focus();
    } else {
      return false;
    }
    return true;
  }
}

function crossOut(bar, isWrong) {
  bar.querySelector(".cross")?.remove();
  bar.ariaDescription = isWrong ? "marked as wrong" : null;
  if (!isWrong) return;
  const { x, y, width, height } = bar.querySelector(".reach");
  const [left, top] = [x.baseVal.value + width.baseVal.value / 2, y.baseVal.value + height.baseVal.value / 2];
  bar.append(shape("path", { class: "cross", d: `M${left - 5} ${top - 5}l10 10m0 -10l-10 10` }));
}

// A key goes to whichever came last: the pointer's place or the focus.
let pointed = null;
document.addEventListener("pointermove", ({ target }) => (pointed = target));
document.addEventListener("focusin", () => (pointed = null));
document.addEventListener("keydown", (event) => {
  if (!isShortcut(event)) return;
  const actsOn = (target) =>
    target?.closest(".card")?.querySelector(":scope > judging-panel")?.press(event.key.toLowerCase(), target);
  if (actsOn(pointed) || actsOn(event.target)) event.preventDefault();
});

customElements.define("judging-panel", JudgingPanel);
