import pytest

from lifesearch.core.errors import InputError
from lifesearch.core.pattern import Pattern
from lifesearch.formats.kaggle import parse_boards, start_header, start_row

CELLS = Pattern([(1, 0), (0, 2), (24, 24)])


def sheet(targets):
    lines = [["id", "delta", *(f"stop_{cell}" for cell in range(625))]]
    for number, (delta, target) in enumerate(targets):
        lines.append([number, delta, *target.grid((0, 0, 25, 25)).ravel().astype(int)])
    return "".join(",".join(map(str, line)) + "\n" for line in lines)


def read(text):
    return [(each.id, each.delta, each.pattern) for each in parse_boards(text.splitlines(keepends=True))]


@pytest.mark.parametrize(
    "saved",
    [
        str,
        str.upper,
        lambda text: text.replace(",1", ",1.0").replace(",3", ",3.0"),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace(",", ";"),
        lambda text: text.replace(",", "\t"),
        lambda text: text.replace(",", " , "),
        lambda text: "".join('"' + line.replace(",", '","') + '"\n' for line in text.split()),
        lambda text: f"My boards\n\n{text},,,\n\n",
        lambda text: "".join(f"note,{line}\n" for line in text.split()),
    ],
)
def test_boards_are_read_row_by_row_however_saved(saved):
    assert read(saved(sheet([(3, CELLS)]))) == [("0", 3, CELLS)]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (",stop_624", "", "no stop_624"),
        (",stop_624", ",stop_624,stop_625", "more than the 625"),
        ("\n0,3,", "\n0,0,", "line 2: delta"),
        ("\n0,3,0,", "\n0,3,2,", "stop_0 must be 0 or 1"),
        ("\n0,3,0,", "\n0,3,", "626 fields"),
        ("\n0,", "\n=1+1,", "the id"),
        ("\n0,", "\nTotal,", "totals"),
    ],
)
def test_a_fault_is_named(old, new, cause):
    with pytest.raises(InputError, match=cause):
        read(sheet([(3, CELLS)]).replace(old, new))


def test_starts_are_written_row_by_row():
    (board,) = parse_boards(sheet([(1, CELLS)]).splitlines())
    row = dict(
        zip(
            start_header(board.contest).strip().split(","),
            start_row(board, CELLS).strip().split(","),
            strict=True,
        )
    )
    assert [name for name, value in row.items() if value == "1"] == ["start_1", "start_50", "start_624"]
