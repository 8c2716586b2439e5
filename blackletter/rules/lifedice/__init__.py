"""The rules of Life Dice."""
