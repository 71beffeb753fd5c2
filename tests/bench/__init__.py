"""What scripts/bench runs: the daemon and each baseline, side by side."""
