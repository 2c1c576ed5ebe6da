"""What a learned player sees. Features describe consequences, so they follow any edit."""
