"""Proposes smaller mazes to the Shrinker."""
