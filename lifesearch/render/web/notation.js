// Rules and RLE as text. NOTATION comes from lifesearch itself: the tables of the rules that the page
// was made for, the names of rules, and which letter each neighbourhood has in each family of rules.
"use strict";

const MOST_CELLS = 3_000_000;
const LONGEST_SIDE = 2 ** 50;
const CENTRE = 16, HEXAGONAL_NEIGHBOURS = 0b110101011;
// The cells that a MAP string covers, in Golly's order, by its length in bytes.
const MAP_CELLS = { 64: [256, 128, 64, 32, 16, 8, 4, 2, 1], 16: [2, 1, 32, 16, 8, 256, 128], 4: [128, 32, 16, 8, 2] };

class InputError extends Error {}

function readRule(text) {
  const [, given, grid] = text.trim().match(/^(.*?)\s*(?::(.*))?$/s);
  const name = given.replace(/(?<=.)History$/i, "");
  const bounds = grid?.match(/^\s*([TP])(\d{1,9})(?:\s*,\s*(\d{1,9}))?$/i);
  if (grid && !bounds) throw new InputError("A grid is a torus or has walls, such as :T25,25 or :P30,20.");
  const table = readTable(name);
  if (table[0]) throw new InputError(`${name} has B0, which would fill the plane.`);
  let counted = 0;
  for (let bit = 1; bit < 512; bit *= 2) if (table.some((live, index) => live !== table[index ^ bit])) counted |= bit;
  return {
    name,
    table,
    hexagonal: (counted & ~CENTRE) === HEXAGONAL_NEIGHBOURS,
    width: Number(bounds?.[2] ?? 0),
    height: Number(bounds?.[3] ?? bounds?.[2] ?? 0),
    wraps: bounds?.[1].toUpperCase() === "T",
  };
}

function readTable(name) {
  const tableOf = (outcome) => Uint8Array.from({ length: 512 }, (_, index) => outcome(index));
  const known = new Map(Object.entries(NOTATION.tables));
  const map = known.get(name) ?? known.get(name.toLowerCase().replace(/[^a-z0-9]/g, ""));
  const base64 = map ?? name.match(/^MAP([A-Za-z0-9+/]{86}|[A-Za-z0-9+/]{22}|[A-Za-z0-9+/]{6})=*$/)?.[1];
  if (base64) {
    const bytes = atob(base64), counted = MAP_CELLS[bytes.length];
    return tableOf((index) => {
      let place = 0;
      for (const bit of counted) place = 2 * place + (index & bit ? 1 : 0);
      return (bytes.charCodeAt(place >> 3) >> (7 - (place & 7))) & 1;
    });
  }
  const plain = name.toLowerCase().replace(/\s/g, "");
  const [, body, family] = plain.match(/^(.*?)([hv]?)$/);
  const part = "(?:[0-8](?:-?[aceijkm-rtwyz]+)?)*";
  const forms = [`b(?<birth>${part})[/_]?s(?<survival>${part})`, `s?(?<survival>${part})(?:/b?|b)(?<birth>${part})`];
  const parts = forms.map((form) => body.match(`^${form}$`)).find(Boolean)?.groups;
  const classes = NOTATION.families[family];
  const [birth, survival] = parts ? [parts.birth, parts.survival].map((each) => classesIn(each, classes)) : [];
  if (!birth || !survival) throw new InputError(`Unknown rule "${name.slice(0, 40)}". Try one like B36/S23.`);
  return tableOf((index) => (index & CENTRE ? survival : birth).has(classes[index]));
}

// "2-a3" as a set such as {"2c", "2e", ..., "3a", ...}, or null if it names one that does not exist.
function classesIn(text, classes) {
  const chosen = new Set();
  for (const [, count, minus, letters] of text.matchAll(/(\d)(-?)([a-z]*)/g)) {
    const all = classes.filter((each) => each[0] === count);
    if (!all.length || [...letters].some((letter) => !all.includes(count + letter))) return null;
    for (const each of all) if (!letters || letters.includes(each[1]) !== Boolean(minus)) chosen.add(each);
  }
  return chosen;
}

function ruleText({ name, width, height, wraps }) {
  return width || height ? `${name}:${wraps ? "T" : "P"}${width},${height}` : name;
}

// The live cells, the cells that LifeHistory marks as dead, the header's rectangle and its rule.
function readRle(text) {
  const bare = text.replace(/^\s*#.*$/gm, "");
  const header = bare.match(/x\s*=\s*(\d+)\s*,\s*y\s*=\s*(\d+)(?:\s*,\s*rule\s*=[ \t]*((?:\S| *& *)+))?/i);
  const data = bare.slice(header ? header.index + header[0].length : 0).split("!")[0].replace(/\s/g, "");
  const stray = data.match(/[^\dbo$.A-FO]/);
  if (stray) throw new InputError(`This is not RLE: it has "${stray[0]}" among its cells.`);
  if (!header && !data) throw new InputError("There is no RLE here.");
  if (!header && /^[.O]+$/.test(data)) throw new InputError("This is plaintext, not RLE.");
  const live = [], dead = [];
  let x = 0, y = 0;
  for (const [, digits, symbol] of data.matchAll(/(\d*)(\D|$)/g)) {
    const count = Number(digits || 1);
    const cells = !symbol || "b.$".includes(symbol) ? null : "oOACE".includes(symbol) ? live : dead;
    if (cells && live.length + dead.length + count > MOST_CELLS) {
      throw new InputError(`The player holds at most ${MOST_CELLS.toLocaleString("en")} cells.`);
    }
    for (let at = 0; cells && at < count; at++) cells.push([x + at, y]);
    [x, y] = symbol === "$" ? [0, y + count] : [x + count, y];
    if (Math.max(x, y) > LONGEST_SIDE) throw new InputError("The player holds at most 2^50 cells a side.");
  }
  const stated = header ? [[header[1] - 1, header[2] - 1]] : [];
  const box = { ...boxAround([[0, 0], ...stated, ...live]), left: 0, top: 0 };
  return { live, dead, box, ruleName: header?.[3] };
}

// A bounded side is written whole, so that the cells keep their place on the grid.
function writeRle(universe) {
  const cells = universe.cells().sort((a, b) => a[1] - b[1] || a[0] - b[0]);
  const box = boxAround(cells) ?? { left: 0, right: -1, top: 0, bottom: -1 }, { width, height } = universe.rule;
  if (width) Object.assign(box, { left: 0, right: width - 1 });
  if (height) Object.assign(box, { top: 0, bottom: height - 1 });
  const runs = [];
  const add = (count, symbol) => {
    if (runs.at(-1)?.[1] === symbol) runs.at(-1)[0] += count;
    else if (count) runs.push([count, symbol]);
  };
  let nextX = box.left, lastY = box.top;
  for (const [x, y] of cells) {
    add(y - lastY, "$");
    add(x - (y > lastY ? box.left : nextX), "b");
    add(1, "o");
    [nextX, lastY] = [x + 1, y];
  }
  const data = `${runs.map(([count, symbol]) => (count > 1 ? count : "") + symbol).join("")}!`;
  const header = `x = ${box.right - box.left + 1}, y = ${box.bottom - box.top + 1}, rule = ${ruleText(universe.rule)}`;
  return [header, ...data.match(/.{0,69}\D/g)].join("\n");
}

function cornersOf({ left, right, top, bottom }) {
  return [[left, top], [right, top], [left, bottom], [right, bottom]];
}

// A pattern as lifesearch puts it in a page: {rle, x, y}. LifeHistory makes it a patch.
function readFrame({ rle, x, y }) {
  const read = readRle(rle), moved = (cells) => cells.map((cell) => [cell[0] + x, cell[1] + y]);
  const live = moved(read.live), box = boxAround(moved(cornersOf(read.box)));
  if (!read.ruleName.includes("History")) return { live, patch: null, outline: live };
  const defined = new Universe({}, [...live, ...moved(read.dead)]);
  const hasDontCare = defined.population < (read.box.right + 1) * (read.box.bottom + 1);
  return { live, patch: { box, defined, hasDontCare }, outline: cornersOf(box) };
}
