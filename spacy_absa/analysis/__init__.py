"""Review files in; results, tables and reports out."""
