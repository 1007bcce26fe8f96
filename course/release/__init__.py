"""Release: from the sources to what students and platforms are given."""
