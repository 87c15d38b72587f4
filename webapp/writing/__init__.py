"""The writing aid: drafts, suggestions and phrase search."""

JOB_STEPS = {"learn_usage": "webapp.writing.learning.learn_usage"}
