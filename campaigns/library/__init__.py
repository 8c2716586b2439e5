"""What a campaign can draw on: the shipped entries, its own, and lists brought from elsewhere."""
