"""The web server: who is asking, how often they may, and which threads answer."""
