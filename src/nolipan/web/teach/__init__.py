"""The teacher's pages: classes, lists, lessons, reports and worksheets."""
