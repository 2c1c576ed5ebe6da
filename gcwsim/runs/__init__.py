"""Playing batches of games on an executor, and holding what they leave."""
