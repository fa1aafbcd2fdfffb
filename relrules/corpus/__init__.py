"""From text to integer columns: cleaning, parsing, the parse cache and shards."""
