"""Starting and playing a game of either kind, and the rules pages."""
