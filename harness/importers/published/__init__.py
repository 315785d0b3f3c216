"""Reading a published leanblueprint site, for readers who have no sources."""
