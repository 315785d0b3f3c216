"""The trusted core. It imports only the language and FLINT."""
