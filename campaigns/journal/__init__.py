"""Notes, handouts and their images."""
