"""The questions that users ask: one rule set, two, a sweep, a search."""
