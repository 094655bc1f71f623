"""One reader for each file format. Each is imported only when such a file is met."""
