"""The whole log: paged, searched and summed up."""
