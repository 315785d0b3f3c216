"""What Python checks are written with: cases, arrays and relations."""
