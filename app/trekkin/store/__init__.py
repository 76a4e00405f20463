"""What outlasts a power cut: high scores as text, and the rest in SQLite."""
