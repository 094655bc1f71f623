"""The analysis. It never prints: it reports to a `Job` and returns frozen results."""
