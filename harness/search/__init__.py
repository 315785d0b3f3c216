"""Looking for counterexamples and proofs. Nothing here is trusted: `rigorous` decides."""
