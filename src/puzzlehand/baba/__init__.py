"""Baba Is You: its rules, files, views and tools."""
