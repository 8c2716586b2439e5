"""Pages as trees of panels, drawn for each viewer."""
