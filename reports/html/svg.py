"""Builds SVG elements as text. Their styles are inline, so that a picture also works outside the page."""

from html import escape

INK, PAPER = "#14181f", "#f7f5ef"
NAMESPACE = {"xmlns": "http://www.w3.org/2000/svg"}
"""An SVG file needs this attribute. A picture inside an HTML page does not."""
_FONT_SIZE = 20


def element(name: str, content: str = "", /, **attributes: object) -> str:
    """Escapes the attributes, but not `content`.

    >>> element("path", stroke_width=0.12345, class_="move")
    '<path stroke-width="0.123" class="move"/>'
    """
    written = ""
    for keyword, value in attributes.items():
        attribute = keyword.rstrip("_").replace("_", "-")
        text = f"{round(value, 3):g}" if isinstance(value, float) else escape(str(value))
        written += f' {attribute}="{text}"'
    return f"<{name}{written}>{content}</{name}>" if content else f"<{name}{written}/>"


def grid_picture(
    content: str, width: float, height: float, scale: float, margin: float, **attributes: object
) -> str:
    """Returns the `svg` element around a grid. `scale` is in pixels per unit, and `margin` in pixels."""
    edge = margin / scale
    return element(
        "svg",
        content,
        **attributes,
        class_="maze",
        role="img",
        viewBox=f"{-edge:.3f} {-edge:.3f} {width + 2 * edge:.3f} {height + 2 * edge:.3f}",
        width=round(width * scale + 2 * margin),
        height=round(height * scale + 2 * margin),
        font_family="ui-monospace, monospace",
        font_weight="bold",
        text_anchor="middle",
        fill=INK,
    )


def label(text: str, x: float, y: float, size: float, **attributes: object) -> str:
    """Returns text that is centred vertically on `y`.

    Browsers space letters badly at font sizes below 1, so a large font is scaled down instead.
    """
    transform = f"translate({x:.2f} {y:.2f})scale({size / _FONT_SIZE:.4f})"
    return element("text", escape(text), transform=transform, y=7, font_size=_FONT_SIZE, **attributes)


def pinned_at(x: float, y: float) -> dict[str, str]:
    """The attributes of a marker that keeps its size and its place when the page enlarges the picture."""
    return {"class_": "pinned", "style": f"transform-origin:{x:g}px {y:g}px"}
