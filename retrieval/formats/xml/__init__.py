"""TMX and XLIFF, with their inline tags."""
