"""Targets from words and pictures."""

import io
import unicodedata
import warnings
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TypeAlias

import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps

from lifesearch.core.box import Box, parse_size
from lifesearch.core.errors import InputError
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import LIFE, Rule
from lifesearch.formats.document import Document
from lifesearch.formats.grids import place_on_grid
from lifesearch.formats.reading import contents

Size: TypeAlias = str | int | tuple[int, int]

MAX_SIDE = 900
MAX_CHARACTERS = 500
MAX_PIXELS = 80_000_000
# With no size given, a larger picture is scaled down to this.
DEFAULT_SIDE = 64

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "PPM")
# In pixels. At the usual one, capitals are 8 cells high, in strokes of one cell.
_SMALLEST_FONT, _USUAL_FONT = 8, 11


def from_text(text: str, rule: Rule | str = LIFE, *, size: Size | None = None) -> Document:
    """Lines of text as live cells, as large as fits in `size`."""
    return _in_rule(_from_text(text, size), rule)


def from_image(
    image: str | PathLike[str] | bytes,
    rule: Rule | str = LIFE,
    *,
    size: Size | None = None,
    threshold: int = 128,
    dither: bool = False,
    invert: bool = False,
) -> Document:
    """A picture's file or bytes, scaled to fit in `size`.

    Pixels darker than `threshold` are live, unless `invert`. `dither` turns greys into densities.
    """
    grey = _opened(image if isinstance(image, bytes) else contents(Path(image)), invert)
    if size is not None or max(grey.size) > DEFAULT_SIDE:
        width, height = _checked(DEFAULT_SIDE if size is None else size)
        scale = min(width / grey.width, height / grey.height)
        scaled = max(round(grey.width * scale), 1), max(round(grey.height * scale), 1)
        grey = grey.resize(scaled, Image.Resampling.BOX)
    if dither:
        grey = grey.point(lambda shade: shade + 128 - threshold).convert("1").convert("L")
    dark = np.array(grey) < (128 if dither else threshold)
    return _in_rule(Document(Pattern.from_grid(dark ^ invert), Box(0, 0, *grey.size)), rule)


def _in_rule(document: Document, rule: Rule | str) -> Document:
    return place_on_grid(replace(document, rule=Rule.parse(rule)), may_move=True)


def _from_text(text: str, size: Size | None) -> Document:
    text = unicodedata.normalize("NFC", text).replace("\\n", "\n").replace("\r", "").replace("\t", " ")
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"the text is past the limit of {MAX_CHARACTERS} characters")
    if not text.strip():
        raise InputError("the text is empty")
    font = ImageFont.load_default(_USUAL_FONT)
    blank = bytes(font.getmask("\uffff"))
    if strange := next(
        (each for each in text if each not in " \n" and bytes(font.getmask(each)) == blank), None
    ):
        raise InputError(f"the built-in font has no {strange!r}: draw the text in a picture, and give that")
    if size is None:
        return Document.of(_written(text, _USUAL_FONT))
    width, height = _checked(size)
    usual = _written(text, _USUAL_FONT).box
    largest = int(_USUAL_FONT * 1.2 * min(width / max(usual.width, 1), height / max(usual.height, 1))) + 2
    for pixels in range(min(largest, MAX_SIDE), _SMALLEST_FONT - 1, -max(largest // 50, 1)):
        pattern = _written(text, pixels)
        if pattern.box.width <= width and pattern.box.height <= height:
            centred = pattern.shifted((width - pattern.box.width) // 2, (height - pattern.box.height) // 2)
            return Document(centred, Box(0, 0, width, height))
    least = _written(text, _SMALLEST_FONT).box
    raise InputError(f"the text does not fit in {width}x{height}: it needs {least.width}x{least.height}")


def _opened(data: bytes, on_black: bool) -> Image.Image:
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=_FORMATS) as image,
        ):
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            upright = ImageOps.exif_transpose(image)
            if upright.mode.startswith("I"):  # Pillow clips 16 bits rather than scale them.
                upright = Image.fromarray((np.array(upright) >> 8).astype(np.uint8))
            shades = upright.convert("RGBA")
    except Image.DecompressionBombError:
        raise InputError(f"the picture is past the limit of {MAX_PIXELS:,} pixels") from None
    except (OSError, ValueError, SyntaxError):
        raise InputError(f"the picture is damaged, or is not one of {', '.join(_FORMATS)}") from None
    # What is transparent is dead.
    return Image.alpha_composite(
        Image.new("RGBA", shades.size, "black" if on_black else "white"), shades
    ).convert("L")


def _written(text: str, pixels: int) -> Pattern:
    """Set letter by letter, with even gaps: letters that touch are hard to read, and hard to reverse."""
    font, gap = ImageFont.load_default(pixels), max(pixels // 8, 2)
    letters = {}
    for letter in set(text):
        image = Image.new("1", (2 * pixels, 2 * pixels))
        ImageDraw.Draw(image).text((pixels // 2, 0), letter, 1, font)
        drawn = Pattern.from_grid(np.array(image))
        letters[letter] = drawn.shifted(-drawn.box.x, 0)
    cells = []
    for row, line in enumerate(text.split("\n")):
        x = 0
        for letter in line:
            cells.append(letters[letter].shifted(x, row * (pixels + gap)).cells)
            x += (letters[letter].box.width or gap) + gap
    return Pattern(np.concatenate(cells)).at_origin()


def _checked(given: Size) -> tuple[int, int]:
    size = parse_size(given)
    if max(size) > MAX_SIDE:
        raise InputError(f"{size[0]}x{size[1]} is past the limit of {MAX_SIDE} cells a side")
    return size
