"""The event log on SQLAlchemy."""
