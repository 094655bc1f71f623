"""Reports as one self-contained HTML page, with no script and no request."""
