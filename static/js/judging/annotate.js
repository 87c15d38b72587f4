// The annotator's page. It moves on only when the server has the answer; until then the answer stays
// in the browser's storage, the failure is shown, and it is sent again.

import { readClock, startClock } from "./clock.js";
import { isShortcut } from "./keys.js";
import { TASKS } from "./tasks.js";
import { startVisit } from "./visit.js";

const RETRY = 4000;
const part = (id) => document.getElementById(id);
const { call, kept, keep } = startVisit();
let study, screen, task, again, timer;
let isBusy = false;

function reveal(id, focus = part(id)) {
  for (const section of document.querySelectorAll("main > section")) section.hidden = section.id !== id;
  part("controls").hidden = id !== "work" && id !== "end";
  part("pause").hidden = id !== "work";
  focus.focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** Does one thing at a time. What fails for want of a server is tried again, by itself or by the button. */
async function attempt(action, failed = "") {
  if (isBusy) return;
  clearTimeout(timer);
  isBusy = true;
  part("item").ariaBusy = true;
  again = null;
  try {
    await action();
    part("failure").hidden = true;
  } catch (error) {
    if (!error.isRefusal) {
      again = () => attempt(action, failed);
      timer = setTimeout(again, RETRY);
    }
    part("failure").firstElementChild.textContent = `${failed}${error.message}`;
    part("failure").hidden = false;
    part("retry").hidden = !again;
  } finally {
    isBusy = false;
    part("item").ariaBusy = false;
  }
}

function show(next) {
  const isFirst = next.turn === 1 || (!next.done && !next.answer);
  screen = next;
  part("back").disabled = isFirst;
  if (!screen.item) {
    part("code").hidden = !screen.completion_code;
    part("code").lastElementChild.textContent = screen.completion_code;
    return reveal("end");
  }
  task = TASKS[study.task](screen.item, screen.answer, study);
  part("task").replaceChildren(...task.parts);
  part("practice").hidden = !screen.practice;
  part("count").textContent = screen.answer
    ? "You have answered this one. Answer again to go on."
    : `Item ${screen.done + 1} of at most ${study.most}`;
  Object.assign(document.querySelector("progress"), { max: study.most, value: screen.done });
  reveal("work", task.focus ?? part("item"));
  startClock(screen.seconds);
}

async function sendUnsent() {
  if (!kept.unsent) return null;
  try {
    const next = await call("answer", kept.unsent);
    keep({ unsent: null });
    return next;
  } catch (error) {
    if (error.isRefusal) keep({ unsent: null });
    throw error;
  }
}

/** Whatever else is asked for, an answer that is still unsent goes first. */
const goTo = (action) => attempt(async () => action(await sendUnsent()), kept.unsent ? "Your answer is not saved yet. " : "");
const resume = () => goTo(async (next) => show(next ?? (await call("screen"))));

async function begin() {
  study = await call("welcome");
  for (const each of document.querySelectorAll("[data-text]")) each.textContent = study[each.dataset.text];
  if (!kept.joined) return reveal("welcome");
  try {
    show((await sendUnsent()) ?? (await call("screen")));
  } catch (error) {
    if (error.status !== 403) throw error;
    // The link works but the key does not: they have been erased.
    keep({ key: null, joined: false });
    reveal("welcome");
  }
}

part("item").addEventListener("submit", (event) => {
  event.preventDefault();
  const answer = !isBusy && task.read(event.submitter);
  if (!answer) return;
  for (const button of part("task").querySelectorAll(".choices button")) button.ariaPressed = button === event.submitter;
  keep({ unsent: { turn: screen.turn, answer, seconds: readClock() } });
  resume();
});

const clicks = {
  agree: () =>
    attempt(async () => {
      const first = await call("join");
      keep({ joined: true });
      show(first);
    }),
  back: () => goTo(async () => show(await call("screen", { before: screen.turn }))),
  pause: () => goTo(() => call("pause").then(() => reveal("paused", part("resume")))),
  resume,
  retry: () => again?.(),
  withdraw: () =>
    confirm("Erase all your answers for good?") &&
    attempt(async () => {
      await call("withdraw");
      keep({ key: null, joined: false, unsent: null });
      reveal("erased");
    }),
};
for (const [id, action] of Object.entries(clicks)) part(id).addEventListener("click", action);

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Enter" && !event.shiftKey && !event.isComposing && target.closest("#item") && !target.matches("button")) {
    event.preventDefault();
    // On an item that was answered before, Enter keeps that answer.
    const button = part("task").querySelector('button.primary, [aria-pressed="true"]');
    if (!event.repeat) button?.click();
  } else if (isShortcut(event) && /^\w$/.test(key)) {
    const button = document.querySelector(`[aria-keyshortcuts="${key.toUpperCase()}"]`);
    if (button?.offsetParent) button.click();
  }
});
addEventListener("online", () => again?.());
addEventListener("hashchange", () => location.reload());
attempt(begin);
