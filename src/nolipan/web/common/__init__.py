"""What the routes of every feature share: the request's context, rendering and sockets."""
