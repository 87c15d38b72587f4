"""Times every feature through each interface that has it: library, command, API and page."""
