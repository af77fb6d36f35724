import io

import numpy as np
import pytest
from PIL import Image

from lifesearch.core.errors import InputError
from lifesearch.core.pattern import Pattern
from lifesearch.formats.drawing import from_image, from_text


def png(pixels):
    file = io.BytesIO()
    Image.fromarray(np.array(pixels, np.uint8)).save(file, "PNG")
    return file.getvalue()


def test_letters_stand_apart_and_lines_below_each_other():
    one, two, below = (from_text(text).pattern for text in ("H", "HH", "H\\nH"))
    assert two == one | one.shifted(one.box.width + 2, 0)
    assert below == one | one.shifted(0, below.box.height - one.box.height)


def test_text_grows_to_fill_a_size():
    document = from_text("Life", size=(80, 40))
    assert document.box == (0, 0, 80, 40)
    assert 60 < document.pattern.box.width <= 80


@pytest.mark.parametrize(
    ("text", "size", "cause"),
    [(" ", None, "empty"), ("x" * 501, None, "limit"), ("\u732b", None, "font"), ("Life", (5, 5), "needs")],
)
def test_text_that_cannot_be_drawn(text, size, cause):
    with pytest.raises(InputError, match=cause):
        from_text(text, size=size)


def test_dark_pixels_are_live():
    data = png([[0, 100, 200]])
    assert from_image(data).pattern == Pattern([(0, 0), (1, 0)])
    assert from_image(data, threshold=50).pattern == Pattern([(0, 0)])
    assert from_image(data, invert=True).pattern == Pattern([(2, 0)])


@pytest.mark.parametrize("invert", [False, True])
def test_transparent_pixels_are_dead(invert):
    assert not from_image(png([[[0, 0, 0, 0], [255, 255, 255, 0]]]), invert=invert).pattern.population


def test_a_large_grey_is_scaled_and_dithered_to_its_density():
    document = from_image(png(np.full((200, 400), 192)), dither=True)
    assert document.box == (0, 0, 64, 32)
    assert document.pattern.population / document.box.area == pytest.approx(0.25, abs=0.03)


def test_a_cut_picture_is_bad_input():
    with pytest.raises(InputError, match="damaged"):
        from_image(png(np.eye(50) * 255)[:60])
