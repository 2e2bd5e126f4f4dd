"""Draws what run files say."""
