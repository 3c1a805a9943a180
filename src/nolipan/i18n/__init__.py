"""Sentences, and the catalogues and rules that word them in each language."""
