"""The player's page in a real browser, used through its mouse, touch and keyboard events."""

import numpy as np
import pytest

from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import LIFE, Rule
from lifesearch.formats.reading import parse
from lifesearch.render.files import write_picture
from lifesearch.render.film import descendants
from lifesearch.render.themes import DARK, LIGHT
from tests import oracle
from tests.render.browser import PHONE, TURNED_PHONE
from tests.render.playing import (
    FASTEST,
    cells,
    cells_coloured,
    copied,
    draw,
    generation,
    is_in_view,
    off_screen,
    paste,
    point,
    step,
)
from tests.render.samples import GLIDER, GOSPER_GUN, HEX_SHIP, R_PENTOMINO, REPLICATOR

SOUP = Pattern.from_grid(np.random.default_rng(1).random((12, 40)) < 0.4, -20, -6)


@pytest.mark.parametrize(
    ("rule", "pattern"), [("B3/S23", R_PENTOMINO), ("B36/S23", REPLICATOR), ("B2/S34H", HEX_SHIP)]
)
def test_what_is_drawn_and_played_agrees_with_the_oracle_after_100_generations(
    browser, open_player, rule, pattern
):
    rule = Rule.parse(rule)
    open_player(rule=rule)
    draw(browser, pattern)
    assert cells_coloured(browser, DARK.live, pattern) == set(pattern)

    browser.choose("#speed", 6)
    browser.run("element('play').click()")
    browser.wait_until(
        "player.universe.generation >= 20 && (player.playing && element('play').click(), true)"
    )
    assert browser.text("#play") == "Play"
    step(browser, 100 - generation(browser))
    expected = oracle.step(set(pattern), rule, 100)
    assert expected
    assert (generation(browser), cells(browser)) == (100, expected)
    assert browser.text("#population") == str(len(expected))

    browser.click("#reset")
    assert (generation(browser), cells(browser)) == (0, set(pattern))


@pytest.mark.parametrize(
    "rule",
    [
        *("B3/S23:T41,13", "B3/S23:T32,32", "B3/S23:P40,12", "B3/S23:T0,12", "B2/S34H:T40,12", "B3/S23:T2,1"),
        *("B2-a/S12", "B2/S013V", str(oracle.random_rule(0))),
    ],
)
def test_any_rule_and_grid(browser, open_player, rule):
    rule = Rule.parse(rule)
    open_player(SOUP, rule)
    step(browser, 12)
    assert cells(browser) == oracle.step(set(SOUP), rule, 12)


def test_typed_rules_mean_what_they_mean_to_the_command(browser, open_player):
    open_player()
    names = [
        "HighLife",
        "23/36",
        "b3s23",
        "B3/S2-i34q",
        "B2o/S2m34H",
        "B13/S012V",
        "B2ce3-k/S",
        "Day & Night",
        "MAPFgloF2gXgH5oF4B+AH4A6A",
        "MAPFmhogA",
        *("W22", "LifeSuper", ":T25,25", "day and night", "B3,S23", "S23/B36", "B2", "23/3/2", "B3/S23:P9x7"),
        *("Life without Death", "Conway's Life", "HexLifeHistory", "g2b36s23"),
    ]
    for name in [*names, str(oracle.random_rule(3))]:
        browser.run("element('topology').value = ''")
        browser.type("#rule", name)
        table, written = browser.run("[[...player.universe.rule.table], writeRule(player.universe.rule)]")
        assert (bytes(table), Rule.parse(written)) == (Rule.parse(name).table, Rule.parse(name)), name


def fields(browser):
    return browser.run("['rule', 'topology', 'size'].map((id) => element(id).value)")


def test_the_fields_show_the_rule_that_runs_after_a_refusal(browser, open_player):
    open_player(GLIDER, "B36/S23:T25,25", edit=True)
    for field, text, cause in [
        *(("#rule", "B9/S", "Unknown rule"), ("#rule", "B03/S23", "B0"), ("#rule", "B3/S23:K5,5", "torus")),
        *(("#rule", "Brian's Brain", "Unknown rule"), ("#rule", "W256", "Unknown rule")),
        *(("#size", "big", "size"), ("#size", "2x2", "does not fit")),
    ]:
        browser.type(field, text)
        assert cause in browser.text("#notice")
        assert fields(browser) == ["B36/S23", "T", "25x25"]


def test_a_glider_comes_round_a_torus_chosen_on_the_page(browser, open_player):
    open_player(GLIDER, edit=True)
    browser.choose("#topology", "T")
    browser.type("#size", "10x10")
    start = cells(browser)
    step(browser, 40)
    assert len(start) == 5
    assert cells(browser) == start


def test_the_mouse_draws_erases_clears_and_undoes(browser, open_player):
    open_player()
    browser.drag(point(browser, 0, 0), point(browser, 9, 0))
    line = {(x, 0) for x in range(10)}
    assert cells(browser) == line
    browser.click("[value=erase]")
    browser.drag(point(browser, 5, -2), point(browser, 5, 2))
    assert cells(browser) == line - {(5, 0)}
    browser.click("#clear")
    assert (cells(browser), browser.text("#population")) == (set(), "0")
    browser.click("#undo")
    browser.click("#undo")
    assert cells(browser) == line


def test_zoom_and_pan_move_the_view_and_not_the_cells(browser, open_player):
    open_player(GLIDER, edit=True)
    x, y = point(browser, 0, 0)
    browser.click("[value=pan]")
    browser.drag((300, 300), (400, 350))
    assert point(browser, 0, 0) == pytest.approx([x + 100, y + 50], abs=1)
    width = point(browser, 1, 0)[0] - point(browser, 0, 0)[0]
    browser.click("#zoom-in")
    assert point(browser, 1, 0)[0] - point(browser, 0, 0)[0] == 1.5 * width
    browser.click("#fit")
    assert point(browser, 0, 0) == [x, y]
    assert cells(browser) == set(GLIDER)


def test_one_finger_draws_and_two_zoom(browser, open_player):
    open_player(window=PHONE)
    browser.touch([point(browser, -2, 0)], [point(browser, 2, 0)])
    line = {(x, 0) for x in range(-2, 3)}
    assert cells(browser) == line
    zoom = browser.run("player.board.zoom")
    browser.touch([(150, 200)], [(150, 200), (250, 200)], [(100, 200), (300, 200)])
    assert browser.run("player.board.zoom") == pytest.approx(2 * zoom)
    assert cells(browser) == line


@pytest.mark.parametrize("window", [PHONE, TURNED_PHONE, (320, 568)])
def test_every_control_fits_on_a_phone(browser, open_player, window):
    open_player(GLIDER, "B3/S23:T25,25", window, descendants(GLIDER, LIFE, 2))
    for button in ("#edit", "#paste", "#cancel"):
        assert off_screen(browser, ".player :is(button, select, input, textarea, dialog, canvas)") == []
        browser.touch([browser.centre(button)])
        assert browser.run("element('dialog').open") == (button == "#paste")


def test_the_view_keeps_up_with_a_spaceship_and_goes_back_on_reset(browser, open_player):
    open_player(GLIDER)
    browser.choose("#speed", FASTEST)
    browser.key(" ")
    browser.wait_until("player.universe.generation > 500")
    browser.key(" ")
    assert cells_coloured(browser, DARK.live, Pattern(cells(browser))) == cells(browser)
    browser.key("r")
    assert cells_coloured(browser, DARK.live, GLIDER) == set(GLIDER)


def test_rle_is_pasted_and_copied(browser, open_player):
    open_player()
    paste(browser, "#N replicator\r\nx = 5, y = 5, rule = B36/S23\r\n2b3o$bo2bo$o3b\r\no$o2bo$3o!\r\n")
    assert cells(browser) == set(REPLICATOR)
    step(browser, 30)
    copy = parse(copied(browser))
    assert copy.rule == Rule.parse("B36/S23")
    assert copy.pattern == Pattern(oracle.step(set(REPLICATOR), copy.rule, 30)).at_origin()

    browser.click("#clear")
    browser.key("Control+v")
    assert cells(browser) == set(copy.pattern)


def test_text_is_pasted_as_the_command_reads_it_and_the_title_follows(browser, open_player):
    open_player(R_PENTOMINO, edit=True)
    for text in [
        "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n",
        " O\n  O\nOOO",
        "#N G #C hi x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "!Name: Glider\r\n!Rule: B36/S23\r\n.O\r\n..O\r\nOOO",
        "x = 3, y = 3, rule = LifeSuper\n.G$2.pA$ACE!",
        "#CXRLE Pos=-10,-8\nx = 2, y = 2, rule = B3/S23:P20,21\n2o$2o!",
        "\ufeff#N <b>it</b>\nx = 3, y = 3, rule = Life without Death bo$2bo$3o!",
    ]:
        paste(browser, text)
        expected, rule = parse(text), browser.run("writeRule(player.universe.rule)")
        assert (cells(browser), Rule.parse(rule)) == (set(expected.pattern), expected.rule), text
        assert browser.text("h1") == browser.run("document.title") == (expected.name or "A pasted pattern")
    browser.type("#rule", "Seeds")
    assert browser.text("h1") == "Edited: <b>it</b>"


def test_a_pinch_does_not_stop_playback(browser, open_player):
    open_player(GLIDER, window=PHONE, edit=True)
    browser.click("#play")
    zoom = browser.run("player.board.zoom")
    browser.touch([(100, 200)], [(100, 200), (300, 200)], [(150, 200), (250, 200)])
    assert browser.run("player.board.zoom") < zoom
    assert browser.texts("#play, #population, h1") == ["A pattern of 5 cells", "5", "Pause"]


def test_the_keyboard_draws_pans_and_takes_capitals(browser, open_player):
    open_player()
    browser.key("Enter", "Right", "Enter", "Right", "Enter", "Down", "Enter", "Enter")
    assert Pattern(cells(browser)).at_origin() == oracle.drawn("OOO")
    browser.key("N")
    assert generation(browser) == 1
    x, y = point(browser, 0, 0)
    browser.key("Shift+Right", "Shift+Up")
    assert point(browser, 0, 0) == pytest.approx([x - 60, y + 60], abs=1)


def test_the_speed_that_is_shown_is_the_one_reached(browser, open_player):
    open_player(Pattern.from_grid(np.random.default_rng(0).random((400, 400)) < 0.4), "B3/S23:T400,400")
    browser.choose("#speed", FASTEST)
    assert browser.text("#rate") == "4000/s"
    browser.click("#play")
    browser.wait_until("element('rate').textContent !== '4000/s'")
    assert 0 < float(browser.text("#rate").removesuffix("/s")) < 3600


def test_the_pattern_stays_in_view_when_the_phone_is_turned_and_on_reset(browser, open_player):
    open_player(GOSPER_GUN, window=TURNED_PHONE)
    browser.resize(PHONE)
    assert is_in_view(browser)
    browser.key("=", "=", "=")
    assert not is_in_view(browser)
    browser.click("#reset")
    assert is_in_view(browser)


def test_follow_stays_on_with_a_gun(browser, open_player):
    open_player(GOSPER_GUN, window=PHONE)
    browser.choose("#speed", FASTEST)
    browser.click("#play")
    browser.wait_until("player.universe.generation > 1000")
    assert (browser.run("element('follow').ariaPressed"), is_in_view(browser)) == ("true", True)


def test_the_light_theme_has_dark_cells(browser, tmp_path):
    write_picture(GLIDER, tmp_path / "player.html", theme="light")
    browser.open(tmp_path / "player.html")
    assert cells_coloured(browser, LIGHT.live, GLIDER) == set(GLIDER)
    assert browser.run("getComputedStyle(document.body).color") == "rgb(17, 19, 24)"
