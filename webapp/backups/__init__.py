"""Backups of everything that users stored, in a form that either database can take back."""
