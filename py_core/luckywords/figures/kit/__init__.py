"""What figures are made from: their declaration, charts, shaded text and verdicts."""
