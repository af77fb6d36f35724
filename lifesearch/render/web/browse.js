// Search and filters over ENTRIES. Only a page of cards exists at a time, which keeps a large catalog quick.
"use strict";

const CARDS_PER_PAGE = 60;

const filters = document.getElementById("filters");
const cards = document.getElementById("cards");
const more = document.getElementById("more");
const ORDERS = {
  population: (a, b) => a.population - b.population,
  largest: (a, b) => b.population - a.population,
  period: (a, b) => (a.period ?? Number.MAX_VALUE) - (b.period ?? Number.MAX_VALUE) || a.population - b.population,
  name: (a, b) => a.rank - b.rank,
};
let matches = [];

function card(entry) {
  const link = document.getElementById("card").content.firstElementChild.cloneNode(true);
  link.href = `entries/${entry.page}`;
  link.querySelector("canvas").dataset.thumbnail = JSON.stringify(entry.thumbnail);
  link.querySelector("strong").textContent = link.title = entry.title;
  link.querySelector("small").textContent = [entry.summary, entry.detail].join("\n").trim();
  return link;
}

// The history remembers how many cards there are, so that Back finds the page as long as it was.
function showCards(count) {
  for (const entry of matches.slice(cards.children.length, count)) cards.append(card(entry));
  more.hidden = cards.children.length === matches.length;
  history.replaceState({ count }, "", `?${new URLSearchParams(chosenFilters())}`);
  watchThumbnails();
}

function showMore() {
  const shown = cards.children.length;
  showCards(shown + CARDS_PER_PAGE);
  cards.children[shown].focus({ preventScroll: true });
}

function chosenFilters() {
  return [...new FormData(filters)].filter(([, value]) => value);
}

function search(count = CARDS_PER_PAGE) {
  const { q = "", sort, cells = Infinity, ...exact } = Object.fromEntries(chosenFilters());
  const wanted = Object.entries(exact), rankOf = ranking(q);
  const passing = ENTRIES.filter(
    (entry) =>
      entry.population <= cells &&
      wanted.every(([field, value]) => [entry[field]].flat().some((each) => String(each) === value)),
  );
  const ranks = new Map(passing.map((entry) => [entry, rankOf(entry)]));
  const bestFirst = (a, b) => ranks.get(a) - ranks.get(b) || ORDERS.population(a, b);
  matches = passing.filter((entry) => ranks.get(entry) >= 0).sort(ORDERS[sort] ?? bestFirst);
  const [found, total] = [matches.length, ENTRIES.length].map((each) => each.toLocaleString("en"));
  document.getElementById("found").textContent = matches.length ? `${found} of ${total}` : "Nothing matches.";
  cards.replaceChildren();
  showCards(count);
}

// A list gains a value that no entry has, since it would otherwise fall back to "Any" and show everything.
function setFilter(field, value) {
  const isFilterList = field instanceof HTMLSelectElement && field.name !== "sort";
  if (isFilterList && ![...field.options].some((option) => option.value === value)) {
    field.add(new Option(field.name === "period" ? `Period ${value}` : value, value));
  }
  field.value = value;
  if (field.selectedIndex < 0) field.value = "";
}

for (const [name, value] of new URLSearchParams(location.search)) {
  const field = filters.elements.namedItem(name);
  if (field) setFilter(field, value);
}
filters.addEventListener("input", () => search());
filters.addEventListener("submit", (event) => event.preventDefault());
more.addEventListener("click", showMore);
search(history.state?.count);
