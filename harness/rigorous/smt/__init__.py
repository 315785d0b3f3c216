"""What Z3 can show. A verdict that rests on it trusts Z3, and the report says so."""
