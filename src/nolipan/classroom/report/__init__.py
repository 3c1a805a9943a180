"""What a class did, gathered from its lessons: figures, words and spreadsheets."""
