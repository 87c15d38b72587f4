// One segment on the review page. Its saves go out one after another, and a failed one stays visible.

const AUTOSAVE_MS = 1500;
const RETRY_MS = 3000;
const PATIENCE_MS = 30_000;

export class Row {
  #saved;
  #queue = Promise.resolve(true);
  #timer;
  #wantsConfirming = false;

  constructor(element, rowsUrl) {
    this.element = element;
    this.field = element.querySelector("textarea");
    this.number = Number(element.dataset.number);
    this.url = `${rowsUrl}${this.number}/`;
    this.#saved = this.field.value;
    this.field.addEventListener("input", () => {
      this.#wantsConfirming = false;
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.save(), AUTOSAVE_MS);
    });
    this.field.addEventListener("blur", () => this.isSaved || this.save());
  }

  get source() {
    return this.element.querySelector(".source").textContent;
  }

  get isSaved() {
    return this.field.value === this.#saved && !this.#wantsConfirming;
  }

  get isUnfinished() {
    return ["empty", "draft"].includes(this.element.dataset.state);
  }

  // Replaces the selection, or with `whole` all the text, in a way that Ctrl+Z can undo.
  insert(text, { whole = false } = {}) {
    if (this.field.readOnly) return;
    this.field.focus();
    if (whole) this.field.select();
    document.execCommand("insertText", false, text);
  }

  insertMissingTag() {
    let rest = this.field.value;
    for (const { textContent: tag } of this.element.querySelectorAll(".source code")) {
      if (!rest.includes(tag)) return this.insert(tag);
      rest = rest.replace(tag, "");
    }
  }

  // Resolves to whether the server has accepted the text. Only `insist` overwrites someone else's change.
  save({ confirm = false, insist = false } = {}) {
    clearTimeout(this.#timer);
    this.#wantsConfirming ||= confirm;
    this.#queue = this.#queue.then((accepted) => {
      const { failed, state } = this.element.dataset;
      if (failed === "overtaken" && !insist) return false;
      if (!this.isSaved) return this.#send();
      if (failed) this.#show(state, "");
      return accepted;
    });
    return this.#queue;
  }

  async #send() {
    const [target, confirm] = [this.field.value, this.#wantsConfirming];
    const { status, body } = await this.#put({ target, confirm, version: Number(this.element.dataset.version) });
    if (status === 409) {
      this.element.dataset.version = body.version;
      this.#saved = body.target;
      return this.#fail("overtaken", `${body.detail} It now reads: “${body.target}”. Try again to keep yours, or reload to take that.`);
    }
    // No event tells the page that a server is back.
    if ([0, 429, 502, 503].includes(status)) this.#timer = setTimeout(() => this.save(), RETRY_MS);
    if (status !== 200) return this.#fail("failed", reasonFor(status, body));
    this.#saved = target;
    if (confirm) this.#wantsConfirming = false;
    this.element.dataset.version = body.version;
    this.element.querySelector(".origin")?.remove();
    this.#show(body.state, body.refusal ?? body.problem);
    return !body.refusal;
  }

  async #put(content) {
    try {
      const response = await fetch(this.url, {
        method: "PUT",
        headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken() },
        body: JSON.stringify(content),
        signal: AbortSignal.timeout(PATIENCE_MS),
      });
      const body = await response.json().catch(() => ({}));
      if (response.status !== 400 || !content.confirm) return { status: response.status, body };
      // Confirming was refused. The text can still be a draft.
      const draft = await this.#put({ ...content, confirm: false });
      return { status: draft.status, body: { ...draft.body, refusal: `Not confirmed. ${reasonFor(400, body)}` } };
    } catch {
      return { status: 0, body: {} };
    }
  }

  #fail(kind, reason) {
    this.#show(this.element.dataset.state, `Not saved. ${reason}`, kind);
    return false;
  }

  #show(state, problem, failure) {
    this.element.dataset.state = state;
    if (failure) this.element.dataset.failed = failure;
    else delete this.element.dataset.failed;
    this.element.querySelector(".state").textContent = failure ? "not saved" : state;
    this.element.querySelector(".problem").textContent = problem;
    this.element.dispatchEvent(new CustomEvent(failure ? "row-failed" : "row-saved", { bubbles: true }));
  }
}

function reasonFor(status, body) {
  if (status === 0) return "The server cannot be reached.";
  if (status === 401) return "You are signed out. Sign in again in another tab.";
  return body.detail ?? body.target?.[0] ?? `The server answered with error ${status}.`;
}

// Not the token that came with the page: signing in again replaces it.
function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1];
}
