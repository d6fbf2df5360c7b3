// Replaces gray-matter's own engines, so that the bundle holds neither its `eval` nor a second YAML parser.
