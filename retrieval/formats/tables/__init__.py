"""Rows of cells, and which column holds what: CSV, TSV, workbooks and JSON Lines."""
