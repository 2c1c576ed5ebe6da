"""What a person looks at: the report and the replay, on one stylesheet."""
