"""Violence in Life Dice."""
