"""The cockpit that a browser loads, and the console's tab."""
