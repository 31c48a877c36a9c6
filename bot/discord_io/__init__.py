"""Talking to Discord: a request and its answers, routing, rendering and the request limit."""
