"""Global constraints: rules about the whole grid, which adjacency rules cannot express."""

from generators.wfc.constraints.connected import Connected
from generators.wfc.constraints.constraint import Constraint
from generators.wfc.constraints.count import Count
from generators.wfc.constraints.max_run import MaxRun
from generators.wfc.constraints.separation import Separation

__all__ = ["Connected", "Constraint", "Count", "MaxRun", "Separation"]
