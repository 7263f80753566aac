"""The old names, until the web app has moved to `formats.html`."""

from muster.formats.html import STATIC, TEMPLATES
from muster.formats.html import add_sheet_macros as equip

__all__ = ["STATIC", "TEMPLATES", "equip"]
