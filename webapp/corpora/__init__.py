"""Corpora and translation memories: their segments, their uploads and the upkeep of their indexes."""

JOB_STEPS = {
    "import_corpus": "webapp.corpora.import_steps.import_corpus",
    "undo_upload": "webapp.corpora.removal.undo_upload",
    "delete_corpus": "webapp.corpora.removal.delete_corpus",
    "check_corpus": "webapp.corpora.checkups.check_corpus",
    "merge": "webapp.corpora.upkeep.merge",
    "forget": "webapp.corpora.upkeep.forget",
    "learn": "webapp.corpora.upkeep.learn",
    "embed": "webapp.corpora.upkeep.embed",
    "fasttext": "webapp.corpora.word_vectors.fasttext",
}
