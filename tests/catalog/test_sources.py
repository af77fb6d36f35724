import csv
import io
import json
import zipfile

import pytest

from lifesearch.catalog.lexicon import CREDIT
from lifesearch.catalog.sources import offers_in, offers_of
from lifesearch.core.errors import InputError
from tests import oracle
from tests.catalog.samples import BLINKER, RELEASED, TOAD, entry, released_entries

# Written for this test, in the Lexicon's two forms.
LEXICON_TEXT = """A preface.

:toad: (p2) Found by Simon Norton in May 1970. Compare
   {blinker}.
\t.***
\t***.
   A second picture, with a marked cell:
\t***..
\t.....
\t...b.

:prose only: Nothing to see...
"""
LEXICON_PAGE = """<title>Life Lexicon (T)</title>
<p><a name=toad>:</a><b>toad</b> (p2) Found by Simon Norton in May 1970. Compare
<a href="lex_b.htm#blinker">blinker</a>.
<center><table><tr><td><pre><a href="lexpatt:">
.OOO
OOO.
</a></pre></td></tr></table></center>
A second picture, with a marked cell:
<pre><a href="lexpatt:">
OOO..
.....
...b.
</a></pre>
"""
CSV, JSONL = ((RELEASED / f"entries-1.{each}").read_text("utf-8") for each in ("csv", "jsonl"))
RECORDS = [json.loads(line) for line in JSONL.splitlines()]


def contents(text):
    return [each.content for each in offers_of(text.encode(), "file")]


def resaved(change=str, **dialect):
    file = io.StringIO(newline="")
    csv.writer(file, **dialect).writerows(map(change, row) for row in csv.reader(io.StringIO(CSV)))
    return file.getvalue()


@pytest.mark.parametrize("text", [LEXICON_TEXT, LEXICON_TEXT.replace("\n", "\r\n"), LEXICON_PAGE])
def test_the_lexicon_gives_each_picture_with_its_name_and_credit(text):
    toad, second = contents(text)
    assert (toad.pattern, toad.name, toad.author) == (TOAD, "toad", "Simon Norton")
    assert toad.comments == ("(p2) Found by Simon Norton in May 1970. Compare blinker.", CREDIT)
    assert (second.pattern, second.name, second.author) == (BLINKER, "", "")
    assert second.comments[0] == 'A picture in the entry "toad".'


@pytest.mark.parametrize(
    ("term", "prose", "is_named", "finder"),
    [
        ("imp", "(p6) Found by Ann Lee in 1990. For example, it eats gliders.", True, "Ann Lee"),
        ("imp", "((2,1)c/6, p6)", True, ""),
        ("imp", "The following spark.", True, ""),
        ("imp", "A converter discovered by Ann B. Lee. A ghost marks its output below.", True, "Ann B. Lee"),
        ("imp", 'Any small thing. The following is sometimes called simply "the imp".', True, ""),
        ("p9 gun", "A gun. The first one was found by Ann Lee. The latest is shown below.", True, ""),
        ("p9 gun", "A gun found by Ann Lee. In 2001 Bo Ray found the smaller one below.", True, "Bo Ray"),
        ("imp", "Any small thing. The first was found by Ann Lee.", False, ""),
        ("imp", "A thing that hides. An example by Ann Lee is shown below.", False, "Ann Lee"),
        ("imp", "A thing that Ann Lee and Bo Ray study. This one was found by Ray:", False, "Bo Ray"),
        ("imp", "A ship found by Ann Lee. It is based on the following reaction:", False, ""),
        ("imp", "(c/5, p30) A ship. The picture shows how it moves.", False, ""),
        ("imp", "A reflector found by Ann Lee. Four variants are shown below.", False, ""),
        ("size", "The size of a thing is its bulk. A large one was found by Ann Lee.", False, ""),
        ("shy", "A gun is said to be shy if it never fires.", False, ""),
        (
            "shy",
            "A term for the following, found by A. Li, B. Wu and C. Ma:",
            False,
            "A. Li, B. Wu and C. Ma",
        ),
    ],
)
def test_a_headword_names_only_a_picture_of_that_very_thing(term, prose, is_named, finder):
    (picture,) = contents(f":{term}: {prose}\n\t***\n")
    assert (picture.name, picture.author) == (term if is_named else "", finder)
    assert prose in picture.comments


@pytest.mark.parametrize(
    ("known", "later", "joint"),
    [
        (["John Conway"], ["Conway"], ["John Conway"]),
        (["Conway", "Ann Lee"], ["J. Conway", "John H. Conway"], ["John H. Conway", "Ann Lee"]),
        (["David Buckingham"], ["Dave Buckingham"], ["David Buckingham"]),
        (["Mark Lee"], ["Mary Lee", "Mark Ray"], ["Mark Lee", "Mary Lee", "Mark Ray"]),
        (
            ["Ann Lee"],
            ["Ann Ray and Bo Lee", "Lee's group"],
            ["Ann Lee", "Ann Ray and Bo Lee", "Lee's group"],
        ),
        (["Joe Lee", "Ann Lee"], ["John Lee", " "], ["Joe Lee", "Ann Lee", "John Lee", " "]),
    ],
)
def test_one_person_is_credited_once(known, later, joint):
    merged = entry(TOAD, authors=tuple(known)).merged(entry(TOAD, authors=tuple(later)))
    assert list(merged.authors) == joint


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("\ufeff" + resaved(), id="BOM and CRLF"),
        pytest.param("sep=;\n" + resaved(delimiter=";"), id="semicolons"),
        pytest.param(resaved(delimiter="\t", quoting=csv.QUOTE_ALL), id="quoted, with tabs"),
        pytest.param(f"My finds,,\n\n{CSV},,,\n  \n", id="a title and empty rows"),
        pytest.param(CSV.replace("father_of,lifesearch_entry", "Father Of,Lifesearch Entry"), id="words"),
        pytest.param(resaved(lambda cell: f"{cell}.0" if cell.isdigit() else cell), id="points"),
        pytest.param(
            resaved(lambda cell: cell[2:-2] if "Sechs" in cell and cell[0] == "[" else cell),
            id="a typed note",
        ),
        pytest.param("\ufeff# mine\n" + JSONL.replace("\n", "\r\n\r\n"), id="JSON with a title"),
        pytest.param(json.dumps(RECORDS, indent=2), id="an indented array"),
        pytest.param(json.dumps(RECORDS), id="an array on one line"),
        pytest.param("[\n" + ",\n".join(JSONL.splitlines()) + "\n]", id="an array with an entry a line"),
        pytest.param("\n".join(json.dumps(each, indent=0) for each in RECORDS), id="objects over many lines"),
        pytest.param(JSONL.replace('_entry": 1', '_entry": 1.0'), id="JSON with points"),
    ],
)
def test_an_export_is_read_however_it_was_saved(text, tmp_path):
    (tmp_path / "file").write_bytes(text.encode())
    assert [each.content for each in offers_in(tmp_path / "file")] == contents(text) == released_entries()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"rle": "3o!"}\n\n{"rle": 3}', 'line 3: "rle" must be text'),
        ('{"rle": "3o!"}\n{"rle": "3o', "line 2: this is not a JSON object"),
        ('[\n{\n"rle": "3o!"},\n{\n"rle": 3}]', 'line 4: "rle" must be text'),
        ('{"rle": "3o!", "period": 2.5}', '"period" must be a whole number'),
        ('{"rle": "3o!", "lifesearch_entry": 99}', "a newer lifesearch"),
        ("id,rle,lifesearch_entry\na,3o!,99", "a newer lifesearch"),
        ("id,rle,period,lifesearch_entry\na,3o!,2,1\nTotal,,40,20", "row 3: a row of totals"),
        ("id,rle,period,lifesearch_entry\na,3o!,2,1\n,0,40,20", "row 3: a row of totals"),
        ('id,rle,lifesearch_entry\nab,"x = 1, y = 1\no!x = 1, y = 1\no!",20', "row 2: a row of totals"),
        ("rle,period,lifesearch_entry\n3o!,two,1", "row 2: the \"period\" cell holds 'two'"),
        ("#C lifesearch entry {broken\nx = 3, y = 1\n3o!", "comment is damaged"),
    ],
)
def test_a_broken_export_is_named_by_line(text, cause):
    error = contents(text)[-1]
    assert isinstance(error, InputError)
    assert cause in str(error)


@pytest.mark.parametrize("indent", [None, 2])
def test_a_damaged_object_costs_no_others(indent):
    text = json.dumps(RECORDS, indent=2) if indent else JSONL
    error, *others = contents(text.replace('"rule":', '"rule"', 1))
    assert "not a JSON object" in str(error)
    assert others == released_entries()[1:]


def test_folders_and_archives_are_read_by_content_and_a_bad_file_stops_nothing(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("deep/toad.txt", "!Name: toad\n.OOO\nOOO.\n")
        archive.writestr("__MACOSX/._toad.txt", "\0")
    (tmp_path / "b.txt").write_text("Dear reader")
    (tmp_path / "c.rle").write_text("x = 3, y = 1\n3o!\nx = 2, y = 2\n2o$2o!\n")
    toad, error, blinker, block = (each.content for each in offers_in(tmp_path))
    assert (toad.name, blinker.pattern, block.pattern) == ("toad", BLINKER, oracle.drawn("OO OO"))
    assert "b.txt" in str(error)
