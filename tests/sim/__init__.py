"""Simulated hardware: a node's sysfs, its umad devices and ethtool, and nicctl."""
