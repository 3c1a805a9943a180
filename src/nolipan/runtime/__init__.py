"""What any live room needs: a referee, turns, presence, clocks, and the log that it is stored through.

Start with `hub`, which holds the `live` rooms. A live room takes a `turn` for each batch of actions, in which
its `referee` decides them, and saves the events to the `log`. This package knows neither game, and starts no
thread or process: its host passes in the log, the engine and an `offload` function.
"""
