"""Training: from labelled pairs and annotated documents to a model folder."""
