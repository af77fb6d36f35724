// Patterns as text. RLE is read and written, and plaintext and Life 1.06 are read.
"use strict";

const MOST_CELLS = 3_000_000;
const LONGEST_SIDE = 2 ** 50;
// A rule's name may have spaces, so it runs to the end of the line, or to cells that follow on the same line.
const RLE_HEADER = /x\s*=\s*(\d+)[\s,]*y\s*=\s*(\d+)(?:[\s,]*rule\s*=[ \t]*(.{0,300}?)(?=[ \t][\dbo.A-F \t]*[$!]|$))?/im;

// {live, patch, box, rule, name}. The last two are undefined if the text does not give them.
function readPattern(text) {
  if (/^\s*(\[M2\]|#Life 1\.05)/i.test(text)) {
    throw new InputError("The player reads RLE, plaintext and Life 1.06. To convert this: lifesearch show FILE -o FILE.rle");
  }
  const name = text.match(/^(?:#N|!Name:)[ \t]+(.*\S)/im)?.[1];
  const rows = text.split(/\r\n?|\n/).map((row) => row.trim()).filter((row) => !/^(#|!.)/.test(row));
  const isPlaintext = rows.every((row) => /^([.O*]*|!)$/.test(row));
  const read = /^\s*#Life 1\.06/i.test(text) ? readCoordinates(rows) : isPlaintext ? readPlaintext(rows) : readRle(text);
  if (!read.live.length && !read.patch) throw new InputError("There are no live cells in this text.");
  return { name, ...read };
}

function readCoordinates(rows) {
  const live = rows.filter(Boolean).map((row) => row.match(/^(-?\d{1,15})[\s,]+(-?\d{1,15})$/)?.slice(1).map(Number));
  if (!live.every(Boolean)) throw new InputError("Each line of Life 1.06 is two whole numbers.");
  requireRoomFor(live.length);
  return { live, patch: null, box: boxAround(live) };
}

function readPlaintext(rows) {
  const live = rows.flatMap((row, y) => [...row.matchAll(/[O*]/g)].map(({ index }) => [index, y]));
  requireRoomFor(live.length);
  return { live, patch: null, box: boxAround(live) };
}

// Cells that LifeHistory marks as dead make it a patch.
function readRle(text) {
  const bare = text.replace(/^[ \t]*#.*$/gm, ""), header = bare.match(RLE_HEADER);
  const rule = header?.[3] ? readRule(header[3].replace(/[\s,;]+$/, "")) : undefined;
  const [runs, end] = bare.slice(header ? header.index + header[0].length : 0).split("!");
  // LifeSuper's state 25 is written pA, and gets one letter here.
  const data = runs.replace(/\s/g, "").replaceAll("pA", "Y");
  const stray = data.match(rule?.marks ? /[^\dbo$.A-Y]/ : /[^\dbo$.A-FO]/);
  if (stray) throw new InputError(`This is not RLE: it has "${stray[0]}" among its cells.`);
  if (!header && end === undefined && !data.includes("$")) throw new InputError("This is not RLE: it has no $ or !.");
  if (/\d$/.test(data)) throw new InputError("This RLE is cut short: it ends in a number.");
  const live = [], dead = [];
  let x = 0, y = 0;
  for (const [, digits, symbol] of data.matchAll(/(\d*)(\D)/g)) {
    const count = Number(digits || 1);
    const cells = "b.$".includes(symbol) ? null : "oACEGIKMOQSUWY".includes(symbol) ? live : dead;
    if (cells) requireRoomFor(live.length + dead.length + count);
    for (let at = 0; cells && at < count; at++) cells.push([x + at, y]);
    [x, y] = symbol === "$" ? [0, y + count] : [x + count, y];
    if (Math.max(x, y) > LONGEST_SIDE) throw new InputError("The player holds at most 2^50 cells a side.");
  }
  const stated = header ? [[header[1] - 1, header[2] - 1]] : [];
  const box = { ...boxAround([[0, 0], ...stated, ...live, ...dead]), left: 0, top: 0 };
  return { live, patch: dead.length ? new Patch(box, [...live, ...dead]) : null, box, rule };
}

function requireRoomFor(cells) {
  if (cells > MOST_CELLS) throw new InputError(`The player holds at most ${MOST_CELLS.toLocaleString("en")} cells.`);
}

// A frame is RLE with its place, as lifesearch puts it in a page: {rle, x, y, isPatch}.
function readFrame({ rle, x, y, isPatch }) {
  const read = readRle(rle), live = moved(read.live, x, y);
  const patch = isPatch ? (read.patch ?? new Patch(read.box, read.rule.marks ? read.live : null)).moved(x, y) : null;
  return { live, patch, rule: read.rule, outline: patch ? cornersOf(patch.box) : live };
}

// A bounded side is written whole, so that the cells keep their place on the grid.
function writeFrame(universe, patch) {
  const box = { ...(patch?.box ?? boxAround(universe.cells()) ?? { left: 0, right: -1, top: 0, bottom: -1 }) };
  const { width, height } = universe.rule;
  if (width) Object.assign(box, { left: 0, right: width - 1 });
  if (height) Object.assign(box, { top: 0, bottom: height - 1 });
  const marks = Boolean(patch) && patch.defined.population < widthOf(box) * heightOf(box);
  const runs = [];
  const add = (count, symbol) => {
    if (runs.at(-1)?.[1] === symbol) runs.at(-1)[0] += count;
    else if (count) runs.push([count, symbol]);
  };
  let nextX = box.left, lastY = box.top;
  for (const [x, y] of (marks ? patch.defined : universe).cells().sort((a, b) => a[1] - b[1] || a[0] - b[0])) {
    add(y - lastY, "$");
    add(x - (y > lastY ? box.left : nextX), marks ? "." : "b");
    add(1, marks ? "BA"[universe.get(x, y)] : "o");
    [nextX, lastY] = [x + 1, y];
  }
  const data = `${runs.map(([count, symbol]) => (count > 1 ? count : "") + symbol).join("")}!`;
  const header = `x = ${widthOf(box)}, y = ${heightOf(box)}, rule = ${writeRule(universe.rule, marks)}`;
  return { rle: [header, ...data.match(/.{0,69}\D/g)].join("\n"), x: box.left, y: box.top, isPatch: Boolean(patch) };
}
