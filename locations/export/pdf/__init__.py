"""PDF files for printing. Python gathers the text and the maps, and Typst lays them out by the templates."""
