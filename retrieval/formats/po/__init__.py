"""gettext's catalogues."""
