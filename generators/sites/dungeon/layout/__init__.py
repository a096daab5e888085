"""The second stage of a level: the solver lays tiles to the plan, and they become squares."""
