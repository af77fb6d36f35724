"""Whatever the user does in the player, the drawing comes back."""

import json

import pytest

from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import Rule
from lifesearch.formats.reading import parse
from lifesearch.render.files import write_picture
from tests import oracle
from tests.render.browser import PHONE
from tests.render.playing import cells, copied, draw, generation, paste, points, step
from tests.render.samples import GLIDER, GOSPER_GUN, R_PENTOMINO


def test_what_is_drawn_after_play_on_an_empty_board_is_the_start(browser, open_player):
    open_player(window=PHONE)
    browser.click("#play")
    for each in points(browser, R_PENTOMINO):
        browser.touch([each])
    browser.click("#play")
    browser.wait_until("player.universe.generation > 1")
    browser.click("#reset")
    assert (generation(browser), cells(browser)) == (0, set(R_PENTOMINO))


def test_a_cell_drawn_in_mid_run_is_kept_and_so_is_the_start_before_it(browser, open_player):
    open_player(R_PENTOMINO, edit=True)
    step(browser, 3)
    browser.click("[value=erase]")
    draw(browser, [(4, 4)])
    assert generation(browser) == 3
    browser.click("[value=draw]")
    draw(browser, [(4, 4)])
    drawn = cells(browser)
    assert drawn == oracle.step(set(R_PENTOMINO), Rule.parse("Life"), 3) | {(4, 4)}
    step(browser, 3)
    browser.click("#reset")
    assert cells(browser) == drawn
    browser.click("#undo")
    browser.click("#reset")
    assert cells(browser) == set(R_PENTOMINO)


def test_a_new_rule_in_mid_run_keeps_the_drawing(browser, open_player):
    open_player(R_PENTOMINO, edit=True)
    step(browser, 20)
    browser.type("#rule", "HighLife")
    step(browser, 20)
    assert cells(browser) == oracle.step(set(R_PENTOMINO), Rule.parse("HighLife"), 20)
    browser.click("#reset")
    assert cells(browser) == set(R_PENTOMINO)


def test_a_reload_and_back_keep_the_drawing_and_its_rule(browser, open_player, tmp_path):
    open_player(GLIDER, edit=True)
    browser.type("#rule", "B36/S23:P30,20")
    draw(browser, [(3, 3)])
    drawn = cells(browser)
    step(browser, 4)
    browser.reload()
    assert (len(drawn), cells(browser)) == (6, drawn)
    write_picture(GLIDER, tmp_path / "other.html")
    browser.open(tmp_path / "other.html")
    browser.back()
    shown = "[element('rule').value, element('size').value, writeRule(player.universe.rule)]"
    assert (cells(browser), browser.run(shown)) == (drawn, ["B36/S23", "30x20", "B36/S23:P30,20"])
    browser.click("#original")
    browser.reload()
    assert cells(browser) == set(GLIDER)
    browser.key("e", "Control+z")
    assert cells(browser) == drawn


def test_a_page_that_is_written_again_shows_its_new_pattern(browser, open_player, tmp_path):
    open_player(GLIDER, edit=True)
    browser.click("#clear")
    write_picture(R_PENTOMINO, tmp_path / "player.html")
    browser.reload()
    assert cells(browser) == set(R_PENTOMINO)


def test_text_that_is_no_pattern_is_explained_and_loses_nothing(browser, open_player):
    open_player(GLIDER, "B3/S23:T9,9", edit=True)
    for text, cause in [
        *(("hello", "not RLE"), ("2024", "not RLE"), ("555 1234", "not RLE"), ("bob", "not RLE")),
        *(("5$", "no live cells"), ("x = 3, y = 3", "no live cells"), (" ", "no live cells")),
        *(("bo$2bo$3", "cut short"), ("99999999999o!", "at most"), ("10o!", "does not fit")),
        *(("#Life 1.05\n#P 0 0\n**", "convert"), ("[M2]\n*$", "convert"), ("#Life 1.06\n1", "two whole")),
        *(("1984\nbo$2bo$3o!", "title"), ("Boo!", "not RLE"), ("x = 3, y = 3\nbo\n2bo\n3o!", "no $")),
        *(("o$o!\no$o!", "several"), ("#P 0 0\n**\n#P 9 0\n*", "convert")),
    ]:
        browser.run(f"element('rle').value = {json.dumps(text)}, element('load').click()")
        assert cause in browser.text("#complaint"), text
    assert cells(browser) == set(GLIDER)


def test_a_grid_that_is_too_small_is_refused(browser, open_player):
    open_player(GOSPER_GUN, edit=True)
    browser.choose("#topology", "T")
    browser.type("#size", "20x20")
    assert "36x9, which does not fit" in browser.text("#notice")
    assert Pattern(cells(browser)).at_origin() == GOSPER_GUN


@pytest.mark.parametrize("name", ["Life without Death", "B2o/S2m34H"])
def test_what_is_copied_in_any_rule_can_be_pasted(browser, open_player, name):
    open_player(GLIDER, edit=True)
    browser.type("#rule", name)
    text = copied(browser)
    assert parse(text).rule == Rule.parse(name)
    browser.type("#rule", "Life")
    paste(browser, text)
    assert (cells(browser), copied(browser)) == (set(GLIDER), text)


def test_a_patch_keeps_its_dont_care_cells_when_copied_pasted_and_edited(browser, open_player):
    patch = oracle.drawn_patch("?O. .OO O.?")
    open_player(patch)
    assert "don\u2019t care" in browser.text("#legend")
    text = copied(browser)
    assert parse(text).as_patch() == patch
    browser.click("#edit")
    browser.click("#clear")
    paste(browser, text)
    draw(browser, [(0, 0), (1, 0)])
    browser.reload()
    assert parse(copied(browser)).as_patch() == oracle.drawn_patch("O.. .OO O.?")
