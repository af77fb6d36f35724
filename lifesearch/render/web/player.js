// The player: a drawing, the universe that runs from it, and the history of edits.
"use strict";

const MOST_UNDOS = 40;

class Player {
  board = new Board(element("board"));
  camera = new Camera(this);
  playing = false;
  // The cell that the keyboard draws on, once an arrow key has placed it.
  cursor = null;
  isPainting = false;
  #undos = [];
  #wasPlaying = false;
  #strokeChangedCells = false;
  #frameRequested = false;

  // `data.frames` is the pattern followed by its chain.
  constructor(data) {
    this.data = data;
    this.frames = data.frames.map(readFrame);
    const [{ live, patch }] = this.frames;
    this.original = new Drawing(new Universe(readRule(data.rule), live), patch, document.title);
    this.isBlank = !live.length && !patch && this.frames.length === 1;
    // Until the user edits or pastes, the board shows the original, and no touch can change that.
    this.editing = this.isBlank;
    this.#show(this.original);
    this.camera.frame();
  }

  get tool() {
    return this.editing ? document.querySelector("[name=tool]:checked").value : "pan";
  }

  get isOriginal() {
    return this.drawing === this.original;
  }

  get hasChain() {
    return this.isOriginal && this.frames.length > 1;
  }

  get atTarget() {
    return this.hasChain && this.universe.generation === this.frames.length - 1;
  }

  // The patch that describes this generation, if one does.
  get patch() {
    const { generation } = this.universe;
    return (this.isOriginal ? this.frames[generation]?.patch : !generation && this.drawing.patch) || null;
  }

  // The cells that a view of the whole must hold.
  get outline() {
    const { generation } = this.universe;
    if (this.hasChain && generation < this.frames.length) return this.frames.flatMap((frame) => frame.outline);
    return generation ? this.universe.outline() : this.drawing.outline;
  }

  get canUndo() {
    return this.#undos.length > 0;
  }

  get isPastOrphan() {
    return this.data.isOrphan && this.isOriginal && this.universe.generation > 0;
  }

  // The user's drawing, which is one Undo away while the original is shown.
  get work() {
    return [this.drawing, this.#undos.at(-1)?.[0]].find((each) => each && each !== this.original);
  }

  // What follows an orphan has a father, so someone who only views an orphan is never handed that.
  get rle() {
    const { universe, patch } = this.isPastOrphan && !this.editing ? this.original : this;
    return writeFrame(universe, patch).rle;
  }

  // A run that has come to its end is played again from the start.
  play(playing = !this.playing) {
    if (playing && (this.atTarget || !this.universe.population) && this.universe.generation) this.reset();
    this.playing = playing && !this.data.scale && this.universe.population > 0;
    this.changeSpeed();
  }

  changeSpeed() {
    this.pace = new Pace(SPEEDS[element("speed").value], this.hasChain && !this.universe.generation);
    this.refresh();
  }

  step() {
    this.play(false);
    if (!this.data.scale && this.universe.population) this.universe.step();
    this.camera.track();
  }

  reset() {
    this.#show(this.drawing);
    this.camera.recover({ whole: true });
  }

  edit(editing = true) {
    this.editing = this.isBlank || (editing && !this.data.scale);
    this.refresh();
  }

  // Undo still leads back to what the user had made.
  showOriginal(generation = 0) {
    if (!this.isOriginal) this.#remember();
    this.#show(this.original);
    while (this.universe.generation < generation) this.universe.step();
  }

  // What is on the board becomes generation 0, so that Reset keeps what is drawn.
  beginStroke() {
    const universe = Object.assign(this.universe.copy(), { generation: 0 });
    this.#wasPlaying = this.playing;
    this.change(new Drawing(universe, this.patch?.moved(0, 0) ?? null, this.#editedTitle));
    this.isPainting = true;
    this.#strokeChangedCells = false;
  }

  paint(x, y, live) {
    if (this.drawing.paint(x, y, live)) this.#strokeChangedCells = true;
    this.universe.set(x, y, live);
    this.refresh();
  }

  endStroke() {
    if (this.isPainting && !this.#strokeChangedCells) this.cancelStroke();
    this.isPainting = false;
    this.refresh();
  }

  cancelStroke() {
    this.isPainting = false;
    this.#show(...this.#undos.pop());
    this.play(this.#wasPlaying);
  }

  undo() {
    if (!this.editing || this.isPainting || !this.#undos.length) return;
    this.#show(...this.#undos.pop());
    if (this.camera.cellsInView < Math.min(this.universe.population, 1)) this.camera.frame();
  }

  clear() {
    this.change(new Drawing(new Universe(this.universe.rule), null, this.isBlank ? this.original.title : UNTITLED));
  }

  paste(text) {
    const read = readPattern(text);
    this.change(Drawing.placed(read.rule ?? this.universe.rule, read, read.name ?? "A pasted pattern"));
    this.camera.frame();
  }

  // The drawing starts again in the new rule, wherever the run had got to.
  changeRule(text) {
    const rule = readRule(text), old = this.universe.rule;
    this.change(this.drawing.inRule(rule, this.#editedTitle));
    if (["width", "height", "hexagonal"].some((each) => rule[each] !== old[each])) this.camera.frame();
    else this.camera.recover({ whole: false });
  }

  change(drawing) {
    this.#remember();
    this.#show(drawing);
    this.edit();
  }

  refresh() {
    if (this.#frameRequested) return;
    this.#frameRequested = true;
    requestAnimationFrame(() => {
      this.#frameRequested = false;
      if (this.playing) this.#run();
      display(this);
      if (this.playing) this.refresh();
    });
  }

  get #editedTitle() {
    return this.isBlank && this.drawing.title === this.original.title ? this.drawing.title : this.drawing.editedTitle;
  }

  #remember() {
    this.#undos = [...this.#undos.slice(1 - MOST_UNDOS), [this.drawing, this.universe]];
  }

  #show(drawing, universe = drawing.universe.copy()) {
    Object.assign(this, { drawing, universe });
    this.board.hexagonal = universe.rule.hexagonal;
    displayRule(universe.rule);
    this.play(false);
  }

  #run() {
    this.pace.run(() => {
      this.universe.step();
      return (this.playing = !this.atTarget && this.universe.population > 0);
    });
    this.camera.track();
  }
}
