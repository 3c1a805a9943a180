"""Classes, lessons, reports and worksheets. Like the rooms, it knows neither transport nor storage."""
