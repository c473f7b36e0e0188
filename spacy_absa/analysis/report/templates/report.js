"use strict";
// Search, filter and paging for the list of aspects. Without this script the page shows them all.

const FIRST_PAGE = 15;
const NEXT_PAGE = 50;

const numbers = (text) => text.split(",").map(Number);
const fold = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();
const textOf = (elements) => fold([...elements].map((element) => element.textContent).join("\n"));

function readAspect(element) {
  return {
    element,
    counts: numbers(element.dataset.counts),
    names: fold(element.dataset.names),
    holders: textOf(element.querySelectorAll(".chips.holder bdi")),
    sides: [...element.querySelectorAll(".side")].map((side) => ({
      element: side,
      labels: numbers(side.dataset.labels),
      words: textOf(side.querySelectorAll(".chips bdi")),
    })),
    quotes: [...element.querySelectorAll(".quote")].map((quote) => ({
      element: quote,
      label: Number(quote.dataset.label),
      text: textOf(quote.querySelectorAll("q")),
    })),
  };
}

// How one aspect fares under a search and a choice of polarity labels.
function match(aspect, query, labels) {
  const isNamed = aspect.names.includes(query);
  const chosen = aspect.quotes.filter((quote) => labels.includes(quote.label));
  const found = chosen.filter((quote) => quote.text.includes(query));
  const sides = aspect.sides.filter((side) => side.labels.some((label) => labels.includes(label)));
  const isListed =
    aspect.holders.includes(query) || sides.some((side) => side.words.includes(query));
  const count = labels.reduce((sum, label) => sum + aspect.counts[label], 0);
  return {
    aspect,
    count,
    isNamed,
    isMatch: count > 0 && (isNamed || found.length > 0 || isListed),
    sides,
    quotes: isNamed || found.length === 0 ? chosen : found,
  };
}

function start(controls) {
  const list = document.getElementById("aspect-list");
  const status = document.getElementById("status");
  const more = document.getElementById("more");
  const aspects = [...list.children].map(readAspect);
  let limit = FIRST_PAGE;

  function update() {
    const query = controls.search.value.trim();
    const labels = numbers(controls.polarity.value);
    const matches = aspects
      .map((aspect) => match(aspect, fold(query), labels))
      .filter(({ isMatch }) => isMatch)
      .sort((a, b) => b.isNamed - a.isNamed || b.count - a.count);
    const shown = matches.slice(0, limit);

    for (const { element } of aspects) element.hidden = true;
    for (const { aspect, sides, quotes } of shown) {
      aspect.element.hidden = false;
      for (const side of aspect.sides) side.element.hidden = !sides.includes(side);
      for (const quote of aspect.quotes) quote.element.hidden = !quotes.includes(quote);
    }
    list.prepend(...shown.map(({ aspect }) => aspect.element));

    const choice = controls.querySelector(":checked");
    const ranking = choice.defaultChecked ? "mentions" : choice.labels[0].textContent.toLowerCase();
    const searched = query ? ` that match “${query}”` : "";
    status.textContent = matches.length
      ? `Showing ${shown.length} of ${matches.length}${searched}, ranked by ${ranking}.`
      : `No aspects${searched}.`;
    more.hidden = shown.length === matches.length;
  }

  function reveal(element) {
    controls.reset();
    limit = Math.max(FIRST_PAGE, aspects.findIndex((aspect) => aspect.element === element) + 1);
    update();
    element.open = true;
    element.scrollIntoView();
    element.querySelector("summary").focus({ preventScroll: true });
  }

  controls.addEventListener("submit", (event) => event.preventDefault());
  controls.addEventListener("input", () => {
    limit = FIRST_PAGE;
    update();
  });
  more.addEventListener("click", () => {
    const firstNew = limit;
    limit += NEXT_PAGE;
    update();
    list.children[firstNew].querySelector("summary").focus();
  });
  for (const link of document.querySelectorAll(".leaders a")) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      reveal(document.querySelector(link.hash));
    });
  }

  controls.hidden = false;
  update();
}

const controls = document.getElementById("controls");
if (controls) start(controls);
