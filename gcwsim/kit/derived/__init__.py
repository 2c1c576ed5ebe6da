"""What the kit derives from an author's file. A game in a package writes each part itself."""
