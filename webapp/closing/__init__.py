"""Deleting a project and closing an account: the two changes that reach into every other app."""

JOB_STEPS = {"delete_project": "webapp.closing.projects.delete_project"}
