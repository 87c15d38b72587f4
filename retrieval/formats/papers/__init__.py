"""Running text as sentences that know their paper: PDF, LaTeX, DOCX, Markdown, prose and abstracts."""
