"""Templates run over a corpus, and their fillings ranked by the evidence for a relation."""
