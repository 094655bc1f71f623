"""Files, formats and layouts in; clean documents out."""
