"""The referee: seats, actions, events, views and deadlines. It knows neither transport nor storage."""
