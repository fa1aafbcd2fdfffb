"""The authoring loop: plain functions that return data, for the terminal and the workbench."""
