"""Lamps, buzzers, rumble and fog. A process of their own drives them, and outlives a crash."""
