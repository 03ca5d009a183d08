// Sends a call's form, and shows what comes back as it comes. The server draws every part.
"use strict";

(() => {
  const byId = (id) => document.getElementById(id);
  const form = byId("call");
  let running = null;
  let rowsAdded = 0;

  /** Fails with a message for people. Unlike a form's own submission, it keeps line breaks as they are. */
  async function post(address, source, { signal, ...more } = {}) {
    source.querySelectorAll(".mistake").forEach((note) => note.remove());
    const response = await fetch(address, {
      method: "POST",
      headers: { "X-CSRF-Token": patchbay.csrfToken, "HX-Request": "true" },
      body: new URLSearchParams([...new FormData(source), ...Object.entries(more)]),
      signal,
    });
    if (response.headers.has("HX-Refresh")) throw new Error("You are signed out. Sign in in another tab, and reload.");
    if (!response.ok || response.headers.has("Patchbay-Problem")) throw new Error(await response.text());
    return response;
  }

  async function* eventsOf(response) {
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    let name = "";
    let data = [];
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const lines = chunk.value.split("\n");
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop();
      for (const line of lines) {
        if (line.startsWith("event: ")) name = line.slice(7);
        if (line.startsWith("data: ")) data.push(line.slice(6));
        if (line === "" && name) {
          yield { name, html: data.join("\n") };
          [name, data] = ["", []];
        }
      }
    }
  }

  function showMistakes(source, html) {
    const fields = [...source.querySelectorAll("[data-path]")];
    const notes = Object.assign(document.createElement("div"), { innerHTML: html });
    for (const note of [...notes.children]) {
      (fields.find((field) => field.dataset.path === note.dataset.for) ?? source).append(note);
    }
    source.querySelector(".mistake")?.parentElement.querySelector("input, textarea, select, button")?.focus();
  }

  function showNotice(tone, textContent) {
    byId("result").replaceChildren(Object.assign(document.createElement("p"), { className: `notice ${tone}`, textContent }));
  }

  /** Each gives true if it ends the call. */
  const handlers = {
    progress: (html) => void (byId("progress").innerHTML = html),
    log: (html) => byId("log").insertAdjacentHTML("beforeend", html),
    question(html) {
      byId("questions").insertAdjacentHTML("beforeend", html);
      byId("questions").lastElementChild.scrollIntoView({ block: "nearest" });
    },
    settled: (id) => document.querySelector(`[data-question="${id.trim()}"]`)?.remove(),
    result: (html) => Boolean((byId("result").innerHTML = html)),
    problem: (html) => handlers.result(html),
  };

  function setRunning(controller) {
    running = controller;
    byId("run").ariaDisabled = String(running !== null);
    byId("cancel").hidden = running === null;
  }

  /** Closing the stream is what cancels the call. */
  async function call() {
    const before = [...byId("outcome").childNodes];
    setRunning(new AbortController());
    byId("outcome").replaceChildren(byId("running").content.cloneNode(true));
    try {
      let ended = false;
      for await (const { name, html } of eventsOf(await post(form.dataset.post, form, { signal: running.signal }))) {
        if (name === "mistakes") {
          byId("outcome").replaceChildren(...before);
          return showMistakes(form, html);
        }
        ended = handlers[name]?.(html);
      }
      if (!ended) showNotice("bad", "Patchbay stopped, or you were signed out, before the call ended.");
    } catch (error) {
      if (running.signal.aborted) showNotice("warn", "Cancelled.");
      else showNotice("bad", error instanceof TypeError ? "The connection to Patchbay failed. The call may have run." : error.message);
    } finally {
      setRunning(null);
      byId("progress")?.remove();
      byId("questions")?.remove();
    }
    byId("outcome").scrollIntoView({ block: "nearest" });
  }

  async function answer(question, action) {
    const response = await post(question.dataset.post, question, { action });
    showMistakes(question, await response.text());
  }

  async function switchToJson(toggle) {
    try {
      byId("json").innerHTML = toggle.checked ? await (await post(toggle.dataset.post, form)).text() : "";
    } finally {
      toggle.checked = byId("json").hasChildNodes();
      byId("json").hidden = !toggle.checked;
      byId("fields").hidden = byId("fields").disabled = toggle.checked;
    }
  }

  function addRow(button) {
    const template = button.previousElementSibling;
    template.insertAdjacentHTML("beforebegin", template.innerHTML.replaceAll(template.dataset.row, `new${++rowsAdded}`));
    template.previousElementSibling.querySelector("textarea, select, input:not([type=hidden])")?.focus();
  }

  function removeRow(row) {
    const list = row.parentElement;
    row.remove();
    list.querySelector(":scope > .add").focus();
  }

  const complain = (error) => patchbay.toast(error.message, "bad");

  document.querySelector("main").addEventListener("submit", (event) => {
    event.preventDefault();
    if (event.target !== form) answer(event.target, "accept").catch(complain);
    else if (running === null) call();
  });

  document.addEventListener("click", ({ target }) => {
    const control = target.closest("button, a, #as-json");
    const question = control?.closest("[data-question]");
    if (control?.matches(".add")) addRow(control);
    if (control?.matches(".remove")) removeRow(control.parentElement);
    if (control?.dataset.bytes) control.href = control.dataset.bytes;
    if (control?.matches("#cancel")) running?.abort();
    if (control?.matches("#as-json")) switchToJson(control).catch(complain);
    if (question && control.dataset.action) answer(question, control.dataset.action).catch(complain);
  });

  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.target.closest(".schema")?.requestSubmit();
  });
})();
