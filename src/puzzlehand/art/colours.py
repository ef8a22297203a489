"""Colours, written `#rrggbb`."""

import colorsys

import msgspec

INK = "#22262e"
WHITE = "#ffffff"


class Theme(msgspec.Struct, frozen=True):
    """What lies under and around the pieces, which look the same in every theme."""

    floor: str
    grid: str
    border: str
    ruler: str


LIGHT = Theme(floor="#eef1f5", grid="#dde2ea", border="#b9c1ce", ruler=INK)
DARK = Theme(floor="#252b36", grid="#303744", border="#444d5e", ruler="#dfe4ec")
THEMES = {"light": LIGHT, "dark": DARK}


def channels(colour: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(colour[1:])
    return red, green, blue


def mix(colour: str, other: str, share: float) -> str:
    """`colour` with a `share` of `other` stirred in."""
    pairs = zip(channels(colour), channels(other), strict=True)
    return "#" + bytes(round(ours + (theirs - ours) * share) for ours, theirs in pairs).hex()


def of_hue(hue: float) -> str:
    """A mid-tone, visible on both floors. `hue` runs from 0 to 1."""
    return "#" + bytes(round(255 * part) for part in colorsys.hls_to_rgb(hue, 0.58, 0.6)).hex()


def ink_on(paper: str) -> str:
    red, green, blue = channels(paper)
    return INK if 0.3 * red + 0.59 * green + 0.11 * blue > 135 else WHITE
