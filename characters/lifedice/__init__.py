"""Life Dice's cards and days."""
