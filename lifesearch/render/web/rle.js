// Patterns as text. RLE is read and written, and plaintext and Life 1.06 are read.
"use strict";

const MOST_CELLS = 3_000_000;
const LONGEST_SIDE = 2 ** 50;
const COORDINATES = /^\s*(-?\d{1,15})[\s,]+(-?\d{1,15})\s*$/;
// A rule's name may have spaces, so it runs to the end of the line, or to cells that follow on the same line.
const RLE_HEADER = /x\s*=\s*(\d+)[\s,]*y\s*=\s*(\d+)(?:[\s,]*rule\s*=[ \t]*(.{0,300}?)(?=[ \t][\dbo.A-F \t]*[$!]|$))?/im;

// {live, patch, box, rule, name, position}. The last three are undefined if the text does not give them.
function readPattern(pasted) {
  let lines = pasted.replace(/^\uFEFF/, "").trimEnd().split(/\r\n?|\n/);
  // A file whose line breaks became spaces would be all one comment.
  if (lines.length === 1) lines = lines[0].split(/\s(?=#[a-z]|x\s*=\s*\d)/i);
  const text = lines.join("\n"), rows = lines.filter((line) => !/^\s*[#!]/.test(line));
  const isDrawn = rows.every((row) => /^[.O* ]*$/.test(row.trim()));
  if (/^\s*\[M2\]/.test(text) || (isDrawn && /^#P/m.test(text))) {
    throw new InputError("The player reads RLE, plaintext and Life 1.06. To convert this: lifesearch show FILE -o FILE.rle");
  }
  const read = /^\s*#Life 1\.06/i.test(text) ? readCoordinates(rows) : isDrawn ? readPlaintext(rows) : readRle(text);
  if (!read.live.length && !read.patch) throw new InputError("There are no live cells in this text.");
  const rule = text.match(/^(?:!Rule:|#C Rule:|#r)[ \t]+(.*\S)/m)?.[1];
  return {
    ...read,
    rule: read.rule ?? (rule && readRule(rule)),
    name: text.match(/^(?:#N|!Name:)[ \t]+(.*\S)/im)?.[1],
    position: text.match(/^#CXRLE.*\bPos=(-?\d+),(-?\d+)/m)?.slice(1).map(Number),
  };
}

function readCoordinates(rows) {
  const live = rows.filter((row) => row.trim()).map((row) => row.match(COORDINATES)?.slice(1).map(Number));
  if (!live.every(Boolean)) throw new InputError("Each line of Life 1.06 is two whole numbers.");
  requireRoomFor(live.length);
  return { live, patch: null, box: boxAround(live) };
}

// Spaces are dead cells, unless dots are.
function readPlaintext(rows) {
  const packed = rows.some((row) => row.includes(".")) ? rows.map((row) => row.replace(/\s/g, "")) : rows;
  const live = packed.flatMap((row, y) => [...row.matchAll(/[O*]/g)].map(({ index }) => [index, y]));
  requireRoomFor(live.length);
  return { live, patch: null, box: boxAround(live) };
}

// Cells that LifeHistory marks as dead make it a patch.
function readRle(text) {
  const bare = text.replace(/^[ \t]*#.*$/gm, ""), header = bare.match(RLE_HEADER);
  const rule = header?.[3] ? readRule(header[3].replace(/[\s,;]+$/, "")) : undefined;
  const [runs, after] = bare.slice(header ? header.index + header[0].length : 0).split("!");
  // LifeSuper's state 25 is written pA, and gets one letter here.
  const data = runs.replace(/\s/g, "").replaceAll("pA", "Y");
  const stray = data.match(rule?.marks ? /[^\dbo$.A-Y]/ : /[bo]/.test(data) ? /[^\dbo$.]/ : /[^\d$.A-FO]/);
  if (stray) throw new InputError(`This is not RLE: it has "${stray[0]}" among its cells.`);
  if (!header && after === undefined && !data.includes("$")) throw new InputError("This is not RLE: it has no $ or !.");
  if (!header && /^\s*\d+[ \t]*\n/.test(runs)) throw new InputError("The first line may be a title or a count: remove or join it.");
  if (/\d$/.test(data)) throw new InputError("This RLE is cut short: it ends in a number.");
  if (after?.includes("$")) throw new InputError("There are several patterns here: paste one at a time.");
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
  if (!y && header?.[2] > 1 && x > header[1]) throw new InputError("The header gives several rows, but no $ ends one.");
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
  const marks = patch?.hasDontCare(box);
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
