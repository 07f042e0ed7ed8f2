"""What the sentence, the neighbours and the story so far add to a phrase."""
