// What every page does: copy buttons, menus and dialogs that close, and word of a request that failed.

import { toast } from "./toast.js";

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    toast("Copied.");
  } catch {
    // Browsers keep the clipboard from pages served over plain HTTP by another machine.
    window.prompt("Copy this text:", text);
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy]");
  if (button) copy(button.dataset.copy);
  if (target.matches("dialog")) target.close();
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(target)) menu.open = false;
  }
});

document.addEventListener("keydown", ({ key }) => {
  const menu = document.querySelector(".menu[open]");
  if (key === "Escape" && menu) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});

document.addEventListener("htmx:sendError", () => toast("The server cannot be reached. Try again."));
document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const isExplained = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  toast(isExplained ? xhr.responseText : `That did not work (error ${xhr.status}). Reload the page and try again.`);
});
