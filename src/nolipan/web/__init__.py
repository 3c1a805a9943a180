"""The web app: pages, sockets and the server around them."""
