import re
from xml.etree import ElementTree

import segno

from lobby.web.qr import QUIET_ZONE, qr_svg

LINK = "http://192.168.1.7:8000/r/ABCDEF/"


def test_the_picture_holds_every_dark_module_on_white_with_a_quiet_zone():
    svg = ElementTree.fromstring(qr_svg(LINK))
    matrix = segno.make_qr(LINK, error="m").matrix
    size = len(matrix) + 2 * QUIET_ZONE
    assert svg.get("viewBox") == f"0 0 {size} {size}"
    assert svg.find("rect").get("fill") == "#fff"
    strokes = re.findall(r"h(\d+)", svg.find("path").get("d"))
    assert sum(map(int, strokes)) == sum(map(sum, matrix))


def test_it_needs_no_inline_style_and_holds_none_of_its_text():
    picture = qr_svg("<script>")
    assert "style" not in picture
    assert "script" not in picture
