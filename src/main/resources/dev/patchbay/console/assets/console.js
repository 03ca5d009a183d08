// What every page of the console shares. It is driven by attributes, since no script may be inline.
"use strict";

const patchbay = (() => {
  const NOTICE = "patchbay-notice";
  const csrfToken = document.querySelector("meta[name=csrf-token]").content;
  const on = (name, listener) => document.addEventListener(name, listener);

  function paragraph(className, text) {
    return Object.assign(document.createElement("p"), { className, textContent: text });
  }

  function toast(text, tone = "") {
    const note = paragraph(`toast ${tone}`, text);
    document.querySelector(".toasts").append(note);
    setTimeout(() => note.remove(), tone ? 10000 : 4000);
  }

  /** In the form that caused it, which keeps all that was typed. */
  function showProblem(source, text) {
    const form = source.closest("form:not(.inline)");
    if (!form) return toast(text, "bad");
    const note = paragraph("notice bad problem", text);
    note.role = "alert";
    form.querySelector(".problem")?.remove();
    const buttons = form.querySelector(":scope > .actions");
    buttons ? buttons.before(note) : form.append(note);
    note.scrollIntoView({ block: "nearest" });
  }

  /** What went wrong with a finished request; null if nothing did. */
  function problemOf(xhr) {
    if (xhr.getResponseHeader("Patchbay-Problem")) return xhr.responseText;
    return xhr.status >= 400 ? `The request failed with HTTP ${xhr.status}.` : null;
  }

  on("htmx:configRequest", ({ detail }) => {
    detail.headers["X-CSRF-Token"] = csrfToken;
    detail.elt.closest("form")?.querySelector(".problem")?.remove();
  });

  on("htmx:beforeOnLoad", (event) => {
    const { xhr, elt } = event.detail;
    const notice = decodeURIComponent(xhr.getResponseHeader("Patchbay-Notice") ?? "");
    const problem = problemOf(xhr);
    if (problem !== null) {
      showProblem(elt, problem);
    } else if (notice && (xhr.getResponseHeader("HX-Redirect") || xhr.getResponseHeader("HX-Refresh"))) {
      sessionStorage.setItem(NOTICE, notice);
    } else if (notice) {
      toast(notice);
    }
  });

  on("htmx:beforeSwap", ({ detail }) => {
    if (problemOf(detail.xhr) === null) return;
    const source = detail.requestConfig.elt;
    detail.shouldSwap = false;
    if (source.role === "switch") source.checked = !source.checked;
  });

  on("htmx:sendError", ({ detail }) => showProblem(detail.elt, "Patchbay cannot be reached. Is it running?"));

  // A browser has only six connections to a host, so a tab that is out of sight gives its own up.
  const streams = new Map();

  function followLiveParts() {
    const wanted = new Set(document.hidden ? [] : document.querySelectorAll("[data-live]"));
    for (const [part, stream] of streams) {
      if (!wanted.delete(part)) {
        stream.close();
        streams.delete(part);
      }
    }
    wanted.forEach((part) => streams.set(part, follow(part)));
  }

  function follow(part) {
    const stream = new EventSource(part.dataset.live);
    const show = ({ data }) => redraw(part, data);
    stream.addEventListener("message", show);
    stream.addEventListener("problem", show);
    stream.addEventListener("signed-out", () => location.reload());
    return stream;
  }

  /** It keeps the keyboard's place, and leaves alone what the page came with if that is the same. */
  function redraw(part, html) {
    const fresh = Object.assign(document.createElement("template"), { innerHTML: html });
    if (fresh.innerHTML.trim() === part.innerHTML.trim()) return;
    const stops = () => [...part.querySelectorAll("a, button, summary, [tabindex]")];
    const focused = stops().indexOf(document.activeElement);
    htmx.swap(part, html, { swapStyle: "innerHTML", settleDelay: 0 });
    stops()[focused]?.focus({ preventScroll: true });
  }

  function localise(time) {
    const date = new Date(time.dateTime);
    const now = new Date();
    const parts = date.toDateString() === now.toDateString() ? { timeStyle: "medium" }
      : date.getFullYear() === now.getFullYear() ? { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" }
      : { dateStyle: "medium" };
    time.textContent = date.toLocaleString(undefined, parts);
    time.title = date.toLocaleString(undefined, { dateStyle: "full", timeStyle: "long" });
  }

  on("visibilitychange", followLiveParts);
  on("htmx:load", () => {
    followLiveParts();
    document.querySelectorAll("time[datetime]:not([title])").forEach(localise);
  });

  on("DOMContentLoaded", () => {
    const notice = sessionStorage.getItem(NOTICE);
    sessionStorage.removeItem(NOTICE);
    if (notice) toast(notice);
  });

  /** There is no clipboard without TLS, except on loopback, so the text is selected as well. */
  async function copy(source) {
    getSelection().selectAllChildren(source);
    await navigator.clipboard?.writeText(source.textContent);
    toast(navigator.clipboard ? "Copied." : "Selected. Copy it with your keyboard.");
  }

  on("click", ({ target }) => {
    const copier = target.closest("[data-copy]");
    const menu = target.closest(".sidebar .menu");
    if (copier) copy(copier.previousElementSibling);
    if (menu) menu.ariaExpanded = menu.ariaExpanded !== "true";
    if (!target.closest(".switcher")) document.querySelector(".switcher")?.removeAttribute("open");
  });

  on("change", ({ target }) => {
    target.closest("[data-choice]")?.querySelectorAll("[data-chosen-by]")
      .forEach((panel) => (panel.hidden = panel.dataset.chosenBy !== target.value));
  });

  on("keydown", ({ key }) => {
    if (key === "Escape") document.querySelector(".switcher[open] summary")?.click();
  });

  /** Sends one file. It gives the reply's HTML, or fails with a message for people. */
  function upload(address, file, onProgress = () => {}) {
    return new Promise((resolve, reject) => {
      const xhr = new XMLHttpRequest();
      xhr.open("PUT", address);
      xhr.setRequestHeader("X-CSRF-Token", csrfToken);
      xhr.setRequestHeader("HX-Request", "true");
      xhr.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
      xhr.onerror = () => reject(new Error("The file could not be sent."));
      xhr.onload = () => {
        const problem = xhr.getResponseHeader("HX-Refresh") ? "Sign in first." : problemOf(xhr);
        problem === null ? resolve(xhr.responseText) : reject(new Error(problem));
      };
      xhr.send(file);
    });
  }

  return { csrfToken, toast, showProblem, upload };
})();
