"""`father` for one target after another: search, store, print, and write the proof or the formula."""

import time
from dataclasses import replace

import numpy as np

from lifesearch.check.proof import write_proof
from lifesearch.cli import father_words
from lifesearch.cli.exits import ANSWERED, UNDECIDED, exit_status
from lifesearch.cli.father_request import Request
from lifesearch.cli.output import Printer, Stream
from lifesearch.cli.progress import progress_display
from lifesearch.cli.proofs import clearing
from lifesearch.cli.saving import Saver, saver
from lifesearch.core.budget import Progress
from lifesearch.core.patch import DONT_CARE, Patch
from lifesearch.core.status import Status
from lifesearch.core.text import counted
from lifesearch.formats.document import Document
from lifesearch.search.fathers.claims import claim_of, write_dimacs
from lifesearch.search.fathers.question import Question, Shape, live_of
from lifesearch.search.fathers.result import Ancestry, Interrupted
from lifesearch.search.fathers.search import father
from lifesearch.workers.pool import OutOfTime, Pool

# A list can run to millions, which would bury the rest of the catalog.
_MOST_STORED = 100
_MOST_DRAWN_BETWEEN = 10


def answer_targets(request: Request, documents: list[Document]) -> int:
    questions = [_question(request, document) for document in documents]
    printer = Printer(request.as_json, request.output)
    if request.dimacs:
        request.refuse(
            ("smallest", "every", "limit", "count", "forced", "nearest", "proof", "output"),
            "does not go with --dimacs, which does not search",
        )
        return _write_formula(request, questions[0], printer)
    with saver(request.catalog, request.no_save, request.seed) as save:
        return max([_Answer(request, question, printer, save).give() for question in questions])


def _question(request: Request, document: Document) -> Question:
    target = document.as_patch() if request.patch else document.as_pattern()
    generations = 1 if request.generations is None else request.generations
    return Question(target, document.box, document.rule, generations, request.margin)


def _write_formula(request: Request, question: Question, printer: Printer) -> int:
    if question.is_endless:
        question = replace(question, margin=question.generations + 1)
    try:
        with Pool(request.budget) as pool:
            variables, clauses = pool.call(write_dimacs, question, request.max_population, request.dimacs)
    except OutOfTime:
        printer.say(f"Time ran out before {request.dimacs} was whole.")
        return UNDECIDED
    within = "" if question.margin is None else f" for margin {question.margin}"
    printer.say(f"Wrote {request.dimacs}: {variables:,} variables and {clauses:,} clauses{within}.")
    printer.json(
        {"dimacs": str(request.dimacs), "variables": variables, "clauses": clauses, "margin": question.margin}
    )
    return ANSWERED


class _Answer:
    def __init__(self, request: Request, question: Question, printer: Printer, save: Saver) -> None:
        self._request, self._question, self._printer, self._save = request, question, printer, save
        self._limit = request.limit if request.every or request.limit is not None else 1
        self._began = time.monotonic()
        self._found = 0

    def give(self) -> int:
        request, question, printer = self._request, self._question, self._printer
        # The file of --forced holds the forced cells, not the ancestor that was found on the way.
        lister = Printer(request.as_json) if request.forced else printer
        with lister.stream(question.rule) as stream:
            try:
                ancestry = self._search(stream)
            except Interrupted as stop:
                if stop.ancestry.patterns and not stream.count:
                    wrong = stop.ancestry.distance
                    misses = f", with {counted(wrong, 'cell')} wrong" if wrong else ""
                    printer.say(f"Interrupted. The best so far{misses}:", bold=True)
                    self._show_first(stop.ancestry, stream)
                    stream.close(father_words.keys(stop.ancestry, question, time.monotonic() - self._began))
                raise
            self._tell(ancestry, stream)
            seconds = time.monotonic() - self._began
            proved = not request.proof or self._prove(ancestry)
            stream.close(father_words.keys(ancestry, question, seconds))
        if father_words.is_unfinished(ancestry, request) or not proved:
            return UNDECIDED
        return exit_status(ancestry.status)

    def _search(self, stream: Stream) -> Ancestry:
        request, question = self._request, self._question

        def on_found(shapes: tuple[Shape, ...]) -> None:
            self._found += 1
            if self._found <= _MOST_STORED:
                self._save.chain([*shapes, question.target], question.rule)
            # A single ancestor waits for its verdict to be printed first.
            if self._limit != 1:
                self._show(shapes, stream)

        with progress_display() as progress, clearing(request.proof):
            return father(
                question.target,
                question.rule,
                generations=question.generations,
                margin=question.margin,
                box=question.box,
                smallest=request.smallest,
                max_population=request.max_population,
                limit=self._limit,
                count=request.count,
                forced=request.forced,
                nearest=request.nearest,
                budget=request.budget,
                progress=progress,
                on_found=on_found,
            )

    def _tell(self, ancestry: Ancestry, stream: Stream) -> None:
        question, printer, rule = self._question, self._printer, self._question.rule
        if ancestry.status in (Status.GARDEN_OF_EDEN, Status.NO_ANCESTOR):
            self._save(question.target, rule, label=str(ancestry.status))
        for place, sentence in enumerate(
            father_words.sentences(ancestry, question, self._request, self._found)
        ):
            printer.say(sentence, bold=place == 0)
        if ancestry.forced and ancestry.forced.defined and not printer.as_json:
            printer.pattern(ancestry.forced, rule, beside=question.target, captions=("forced", "target"))
        elif not ancestry.patterns:
            printer.picture([question.target], rule, ["target"])
        elif not stream.count:
            self._show_first(ancestry, stream)
        if ancestry.forced:
            printer.write(ancestry.forced, rule)
        if self._found > _MOST_STORED and not self._request.no_save:
            printer.say(f"The catalog keeps the first {_MOST_STORED}.")

    def _show_first(self, ancestry: Ancestry, stream: Stream) -> None:
        first, target = ancestry.patterns[0], self._question.target
        reached: Shape | None = None
        if ancestry.distance:
            reached = last = self._question.history(live_of(first))[-1]
            if isinstance(target, Patch):
                states = np.where(target.states == DONT_CARE, DONT_CARE, last.grid(target.box))
                reached = Patch(states, target.box.x, target.box.y)
        self._show((first, *ancestry.chain), stream, reached)

    def _show(self, shapes: tuple[Shape, ...], stream: Stream, reached: Shape | None = None) -> None:
        question = self._question
        chain = [*shapes[1:], reached or question.target]
        captions = [f"{back} back" for back in range(len(shapes), 1, -1)] + ["father", "target"]
        captions[-1] = "nearest" if reached else captions[-1]
        stream.add(shapes[0], chain=chain, beside=chain[-1], captions=(captions[0], captions[-1]))
        if self._limit == 1 and 1 < len(shapes) <= _MOST_DRAWN_BETWEEN:
            self._printer.picture([shapes[0], *chain], question.rule, captions)

    def _prove(self, ancestry: Ancestry) -> bool:
        """Write the proof, if there is anything to prove. Return whether there was time."""
        request, printer = self._request, self._printer
        claim = None
        if ancestry.status is not Status.UNKNOWN:
            claim = claim_of(
                replace(self._question, margin=ancestry.margin), ancestry, request.max_population
            )
        if claim is None:
            printer.say("No proof was written, since nothing was ruled out.")
            return True
        left = request.timeout and max(request.timeout - (time.monotonic() - self._began), 0.01)
        try:
            with (
                progress_display() as progress,
                Pool(replace(request.budget, timeout=left), progress) as pool,
            ):
                pool.report(Progress("writing the proof"))
                pool.call(write_proof, claim, request.proof)
        except OutOfTime:
            printer.say("Time ran out before the proof was written.")
            return False
        printer.say(f"Wrote a proof in {request.proof} that {claim}.")
        return True
