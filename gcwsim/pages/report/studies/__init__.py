"""What a report plays and works out, before it says anything."""
