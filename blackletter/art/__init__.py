"""What the pages draw and how they set numbers: dice, shields, icons."""
