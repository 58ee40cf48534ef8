"""The scale diagram, in SVG."""
