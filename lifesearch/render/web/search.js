// How well an entry answers a search. Case, accents, apostrophes and hyphens do not matter.
"use strict";

// Unicode does not take these apart into a letter and an accent.
const PLAIN_LETTERS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", đ: "d", ł: "l" };

// Words with a space on each side. An underscore after a digit stays, because it is part of an apgcode.
function fold(text) {
  return ` ${text} `
    .replace(/['‘’ʼ`´]/g, "")
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replace(/[ßæœøđł]/g, (letter) => PLAIN_LETTERS[letter])
    .replace(/(\d)_|_/g, (all, digit) => (digit ? all : " "))
    .replace(/[\s\p{Pd},.;:!?"“”()]+/gu, " ");
}

function joined(folded) {
  return folded.replace(/[ _]/g, "");
}

// Each of these holds the one before it, so that a search may take one word from the name and one from the notes.
function foldEntry(entry) {
  const names = fold(entry.names.join(" ")), words = names + fold([entry.words, ...entry.codes].join(" "));
  const keys = [...entry.names, ...entry.codes].map((each) => joined(fold(each)));
  return { keys, names, words, notes: words + fold(entry.notes) };
}

// A function that gives an entry's rank, of which 0 is the best, or -1 if it does not match.
function ranking(query) {
  const phrase = fold(query), key = joined(phrase), parts = phrase.trim().split(" ");
  if (!key) return () => 0;
  const wholeWords = parts.map((part) => ` ${part} `);
  // Whoever asks for p3 wants the oscillators of that period before a name such as 22P36.
  const endsInNumber = /\d$/.test(key);
  const holds = (text, wanted) => wanted.every((each) => text.includes(each));
  const tests = [
    ({ keys }) => keys.includes(key),
    ({ names }) => holds(names, wholeWords),
    ({ names }) => !endsInNumber && (holds(names, parts) || joined(names).includes(key)),
    ({ words }) => holds(words, wholeWords),
    ({ words }) => holds(words, parts),
    ({ notes }) => notes.includes(phrase),
    ({ notes }) => holds(notes, parts),
  ];
  return (entry) => {
    entry.folded ??= foldEntry(entry);
    return tests.findIndex((test) => test(entry.folded));
  };
}
