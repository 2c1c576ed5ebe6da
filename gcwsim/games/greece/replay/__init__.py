"""Telling a logged game in words."""
