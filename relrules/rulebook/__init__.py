"""Pattern files and rule files: reading them with positions, and writing learned rules."""
