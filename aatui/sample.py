"""Where the sample corpus is: inside an installed package, or at the top of a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_INSTALLED = _PACKAGE / "sample_data"

ROOT = _INSTALLED if _INSTALLED.is_dir() else _PACKAGE.parent / "sample_data"
KNOWN = ROOT / "known"
UNKNOWN = ROOT / "unknown"
MIXED = ROOT / "mixed" / "newsletter.txt"
