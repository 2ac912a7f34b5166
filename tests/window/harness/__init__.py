"""Drives the real window on a private X server. docs/contributing.md shows how."""

from .app import App
from .case import WindowTest
from .program import APP_ID, BUILD, SOURCE
from .tree import Gone, Node

__all__ = ["APP_ID", "BUILD", "SOURCE", "App", "Gone", "Node", "WindowTest"]
