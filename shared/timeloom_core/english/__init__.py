"""All that Timeloom knows of English, outside its models."""
