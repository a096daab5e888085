"""The solver's state and its compiled steps: choose a cell, collapse it and propagate."""
