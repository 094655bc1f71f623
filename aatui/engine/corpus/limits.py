"""Limits on input, well above real use. docs/inputs.md states them."""

MEGABYTE = 1_000_000
FILE_BYTES = 500 * MEGABYTE
UNPACKED_BYTES = 200 * MEGABYTE
FILES = 500_000
PDF_PAGES = 20_000
