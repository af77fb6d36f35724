// Rules as text, read as the command reads them. NOTATION comes from lifesearch itself: the names of rules,
// and which letter each neighbourhood has in each family of rules.
"use strict";

const CENTRE = 16, HEXAGONAL_NEIGHBOURS = 0b110101011;
const LONGEST_RULE = 300, LONGEST_GRID_SIDE = 2_000_000_000;
// The cells that a MAP string covers, in Golly's order, by its length in bytes.
const MAP_CELLS = { 64: [256, 128, 64, 32, 16, 8, 4, 2, 1], 16: [2, 1, 32, 16, 8, 256, 128], 4: [128, 32, 16, 8, 2] };
const TERMS = "(?:[0-9](?:-?[ac-rt-z]*))*";
const RULE_FORMS = [
  `^b(?<birth>${TERMS})(?:[/_,]?s|/|$)(?<survival>${TERMS})$`,
  `^s(?<survival>${TERMS})(?:[/_,]?b|/|$)(?<birth>${TERMS})$`,
  `^(?<survival>${TERMS})[/_]b?(?<birth>${TERMS})$`,
];

class InputError extends Error {}

// `name` is as it was typed, and `code` is what Golly calls the rule. `marks` says that it has LifeHistory's states.
function readRule(text) {
  if (text.length > LONGEST_RULE) throw new InputError(`A rule has at most ${LONGEST_RULE} characters.`);
  const [, given, suffix, grid] = text.trim().match(/^(.*?)\s*((?<=.)(?:history|super))?\s*(?::(.*))?$/is);
  const name = given || (grid ? "Life" : ""), { table, code } = readTable(name);
  if (table[0]) throw new InputError(`${name} has B0, which would fill the plane.`);
  let counted = 0;
  for (let bit = 1; bit < 512; bit *= 2) if (table.some((live, index) => live !== table[index ^ bit])) counted |= bit;
  const hexagonal = (counted & ~CENTRE) === HEXAGONAL_NEIGHBOURS;
  return { name, code, table, hexagonal, marks: Boolean(suffix), ...readGrid(grid?.replace(/\s/g, "")) };
}

function readGrid(text) {
  if (!text) return { width: 0, height: 0, wraps: false };
  const [, kind, width, height = width] = text.match(/^([TP])(\d+)(?:[,x×*](\d+))?$/i) ?? [];
  if (!kind) throw new InputError("A grid is a torus or has walls, and has a size, such as :T25,25 or :P30,20.");
  if (Math.max(width, height) > LONGEST_GRID_SIDE) {
    throw new InputError(`A grid has at most ${LONGEST_GRID_SIDE.toLocaleString("en")} cells a side.`);
  }
  return { width: Number(width), height: Number(height), wraps: kind.toUpperCase() === "T" };
}

const tableOf = (outcome) => Uint8Array.from({ length: 512 }, (_, index) => outcome(index));

function readTable(name) {
  const packed = name.replace(/\s/g, "");
  const base64 = packed.match(/^MAP([a-z0-9+/]{86}|[a-z0-9+/]{22}|[a-z0-9+/]{6})=*$/i)?.[1];
  if (base64) return { table: readMap(base64), code: `MAP${base64}` };
  const key = packed.toLowerCase().replace("&", "and").replace(/['’_-]/g, "");
  const plain = (Object.hasOwn(NOTATION.names, key) ? NOTATION.names[key] : packed).toLowerCase();
  const wolfram = plain.match(/^w(\d{1,3})$/)?.[1];
  if (wolfram < 256) {
    return { table: tableOf((index) => Boolean(index & CENTRE) | ((wolfram >> (index >> 6)) & 1)), code: `W${wolfram}` };
  }
  // A Generations rule of two states is an ordinary one.
  const [, body, family] = plain.match(/^(?:g2\/?(?=b))?(.*?)(?:(?<=\/.*)\/[cg]?2)?([hv]?)$/);
  const parts = RULE_FORMS.map((form) => body.match(form)).find(Boolean)?.groups;
  const classes = NOTATION.families[family];
  const [birth, survival] = parts ? [parts.birth, parts.survival].map((each) => classesIn(each, classes)) : [];
  if (!birth || !survival) throw new InputError(`Unknown rule "${name.slice(0, 40)}". Try one like B36/S23.`);
  const table = tableOf((index) => (index & CENTRE ? survival : birth).has(classes[index]));
  // Golly knows no letters on the hexagonal grid.
  const needsMap = family === "h" && /[omp]/.test(body);
  return { table, code: needsMap ? writeMap(table) : `B${parts.birth}/S${parts.survival}${family.toUpperCase()}` };
}

function readMap(base64) {
  const bytes = atob(base64), counted = MAP_CELLS[bytes.length];
  return tableOf((index) => {
    let place = 0;
    for (const bit of counted) place = 2 * place + (index & bit ? 1 : 0);
    return (bytes.charCodeAt(place >> 3) >> (7 - (place & 7))) & 1;
  });
}

function writeMap(table) {
  const bytes = table.join("").match(/.{8}/g).map((bits) => parseInt(bits, 2));
  return `MAP${btoa(String.fromCharCode(...bytes)).replaceAll("=", "")}`;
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

function writeRule({ code, width, height, wraps }, marks = false) {
  const name = marks ? `${code === "B3/S23" ? "Life" : code}History` : code;
  return width || height ? `${name}:${wraps ? "T" : "P"}${width},${height}` : name;
}
