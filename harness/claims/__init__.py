"""The claim language and the number systems that give it meaning."""
