"""The bridge on the big screen."""
