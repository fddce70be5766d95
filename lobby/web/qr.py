"""QR codes for links."""

from functools import lru_cache

import segno
from django.utils.html import format_html
from django.utils.safestring import SafeString

QUIET_ZONE = 4


@lru_cache(maxsize=256)  # a dashboard is drawn again every second
def qr_svg(text: str) -> SafeString:
    """An inline picture that fills its box: black on white in any theme, as cameras need."""
    code = segno.make_qr(text, error="m")
    size = code.symbol_size(border=QUIET_ZONE)[0]
    drawing = code.svg_inline(border=QUIET_ZONE, omitsize=True, svgclass=None, lineclass=None)
    return format_html(
        '<svg class="qr" viewBox="0 0 {0} {0}" shape-rendering="crispEdges" aria-hidden="true">'
        '<rect width="{0}" height="{0}" fill="#fff"/>{1}',
        size,
        SafeString(drawing.partition(">")[2]),
    )
