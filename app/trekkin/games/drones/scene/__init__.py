"""What Drone Fight looks like on the big screen."""
