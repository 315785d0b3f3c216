"""Search, certify, prove and mutate: everything that turns a check into evidence."""
