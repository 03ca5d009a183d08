// The playground's pages: the model picker, the composer, and answers as they stream in.
"use strict";

(() => {
  const picker = document.querySelector(".picker");
  const composer = document.querySelector(".composer");
  const turns = document.querySelector(".turns");
  const newProvider = document.querySelector(".new-provider");
  const libraryModel = document.querySelector(".library-model");
  const isTouch = matchMedia("(pointer: coarse)").matches;

  function setUpPicker(onChoice) {
    const wanted = picker.querySelector("input");
    const offered = () => [...picker.querySelectorAll("[data-model]:not([hidden])")];

    function filter() {
      const name = wanted.value.trim();
      const words = name.toLowerCase().split(/\s+/);
      for (const section of picker.querySelectorAll("section")) {
        const listed = [...section.querySelectorAll("[data-model]:not(.typed)")];
        const typed = section.querySelector(".typed");
        for (const each of listed) each.hidden = !words.every((word) => each.dataset.model.toLowerCase().includes(word));
        typed.hidden = !name || listed.some((each) => each.dataset.model === name);
        typed.dataset.model = name;
        typed.textContent = `Use “${name}”`;
      }
    }

    document.querySelector("[data-pick]").addEventListener("click", () => {
      wanted.value = "";
      filter();
      picker.showModal();
      htmx.trigger(picker, "picking");
    });
    picker.addEventListener("input", filter);
    picker.addEventListener("htmx:afterSwap", filter);
    picker.addEventListener("click", ({ target }) => {
      if (!target.matches("[data-model]")) return;
      picker.close();
      onChoice(target.closest("section").dataset.provider, target.dataset.model);
    });
    picker.addEventListener("keydown", (event) => {
      const offers = offered();
      const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (move) (offers[offers.indexOf(event.target) + move] ?? wanted).focus();
      else if (event.key === "Enter" && event.target === wanted) (offers.find((each) => !each.matches(".typed")) ?? offers[0])?.click();
      else return;
      event.preventDefault();
    });
  }

  function setUpComposer() {
    const message = composer.elements.message;
    const chosen = composer.querySelector(".chosen");
    const pick = composer.querySelector("[data-pick]");
    const count = () => (pick.hidden = chosen.children.length >= chosen.dataset.most);

    setUpPicker((provider, model) => {
      const chip = document.getElementById("chip").content.firstElementChild.cloneNode(true);
      const value = `${provider}/${model}`;
      chip.title = provider;
      chip.querySelector("input").value = value;
      chip.querySelector("span").textContent = model;
      chip.querySelector("button").ariaLabel += model;
      if (![...chosen.querySelectorAll("input")].some((input) => input.value === value)) chosen.append(chip);
      count();
      message.focus();
    });
    chosen.addEventListener("click", ({ target }) => {
      if (!target.closest("button")) return;
      target.closest(".chip").remove();
      count();
      pick.focus();
    });
    // On a phone's keyboard, Enter is the only way to a new line.
    message.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing || isTouch) return;
      event.preventDefault();
      if (!composer.matches(".htmx-request")) composer.requestSubmit();
    });
    count();
  }

  function setUpTurns() {
    const page = document.scrollingElement;
    const scrollToEnd = () => (page.scrollTop = page.scrollHeight);
    const drawn = new WeakMap();
    let stream;

    /** Keeps what the reader has unfolded, and follows the end unless they have scrolled away. */
    function draw({ data }) {
      const part = Object.assign(document.createElement("template"), { innerHTML: data }).content.firstElementChild;
      const old = document.getElementById(part.id);
      if (!old || drawn.get(old) === data) return;
      const isAtEnd = page.scrollHeight - page.scrollTop - page.clientHeight < 80;
      const folds = part.querySelectorAll("details");
      old.querySelectorAll("details").forEach((fold, i) => {
        if (fold.open && folds[i] && !fold.closest(".call.warn")) folds[i].open = true;
      });
      const hadFocus = old.contains(document.activeElement);
      old.replaceWith(part);
      if (hadFocus) part.focus({ preventScroll: true });
      drawn.set(part, data);
      htmx.process(part);
      if (isAtEnd) scrollToEnd();
    }

    /** A browser has only six connections to a host, so a tab that is out of sight gives its own up. */
    function follow() {
      stream?.close();
      if (document.hidden) return;
      stream = new EventSource(turns.dataset.events);
      stream.addEventListener("part", draw);
      stream.addEventListener("settled", ({ target }) => target.close());
      stream.addEventListener("signed-out", () => location.reload());
      stream.addEventListener("problem", ({ target, data }) => {
        target.close();
        turns.lastElementChild.insertAdjacentHTML("beforeend", data);
      });
    }

    document.addEventListener("turn-moved", follow);
    document.addEventListener("visibilitychange", follow);
    composer.addEventListener("htmx:afterRequest", ({ detail }) => {
      if (detail.elt !== composer || !detail.successful || detail.xhr.getResponseHeader("Patchbay-Problem")) return;
      composer.elements.message.value = "";
      scrollToEnd();
      follow();
    });
    scrollToEnd();
    if (!isTouch) composer.elements.message.focus();
    if (turns.querySelector(".running")) follow();
  }

  function setUpNewProvider() {
    const { kind, url, name } = newProvider.elements;
    const suggest = () => {
      const option = kind.selectedOptions[0];
      url.placeholder = option.dataset.url || "http://localhost:11434/v1";
      url.required = !option.dataset.url;
      name.placeholder = option.text;
    };
    kind.addEventListener("change", suggest);
    suggest();
  }

  if (composer) setUpComposer();
  if (turns) setUpTurns();
  if (newProvider) setUpNewProvider();
  if (libraryModel) {
    setUpPicker((provider, model) => {
      libraryModel.elements.model.value = `${provider}/${model}`;
      libraryModel.requestSubmit();
    });
  }
})();
