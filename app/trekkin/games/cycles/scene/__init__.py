"""What Light Cycles looks like on the big screen."""
