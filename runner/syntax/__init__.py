"""Reads source code, with tree-sitter."""
