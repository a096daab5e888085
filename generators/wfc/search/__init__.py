"""The search strategies that drive the core, and the scheduler that shares a budget between them."""
