"""Other processes that run the engine and long jobs, so that live rooms never wait for them."""
