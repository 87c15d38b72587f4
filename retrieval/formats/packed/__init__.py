"""Several files as one corpus: in a ZIP, or given together."""
