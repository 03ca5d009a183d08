// Sends dropped or chosen files one after another. One that fails holds up none of the rest.
"use strict";

(() => {
  const form = document.getElementById("drop");
  const picker = form.querySelector("input[type=file]");
  let queue = Promise.resolve();
  let waiting = 0;

  function add(files) {
    const labels = [...new FormData(form)];
    for (const file of files) {
      const row = form.querySelector("template").content.firstElementChild.cloneNode(true);
      const state = row.querySelector(".state");
      row.querySelector(".name").textContent = file.name;
      document.getElementById("uploads").append(row);
      if (file.size > Number(form.dataset.maxBytes)) {
        fail(state, form.dataset.tooLarge);
      } else {
        waiting++;
        queue = queue.then(() => send(file, labels, state));
      }
    }
  }

  async function send(file, labels, state) {
    const bar = state.querySelector("progress");
    const query = new URLSearchParams([...labels, ["name", file.name]]);
    try {
      // Once it is all sent, nobody knows how long the reading will take.
      state.innerHTML = await patchbay.upload(`/library/upload?${query}`, file, (share) =>
        share < 1 ? (bar.value = share) : bar.removeAttribute("value"),
      );
    } catch (error) {
      fail(state, error.message);
    }
    if (--waiting === 0) htmx.trigger("#search", "refresh");
  }

  function fail(state, message) {
    state.classList.add("mistake");
    state.textContent = message;
  }

  picker.addEventListener("change", () => {
    add([...picker.files]);
    picker.value = "";
  });

  form.addEventListener("submit", (event) => event.preventDefault());

  for (const name of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(name, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      form.classList.toggle("ready", name === "dragover");
      if (name === "drop") add([...event.dataTransfer.files]);
    });
  }

  addEventListener("beforeunload", (event) => {
    if (waiting > 0) event.preventDefault();
  });
})();
