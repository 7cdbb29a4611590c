"""What each piece of plumbing saves: the same moves on one real server, with and without it."""
