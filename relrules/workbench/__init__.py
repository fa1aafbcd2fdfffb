"""`relrules serve`: the authoring loop in a browser, and the model over HTTP."""
