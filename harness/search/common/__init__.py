"""What the searches of inline claims and of Python checks share."""
