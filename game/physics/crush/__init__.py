"""Bodywork as springs that keep their dents."""
