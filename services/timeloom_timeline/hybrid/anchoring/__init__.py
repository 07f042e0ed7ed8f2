"""From the network's answers and the text's signal words to claims about dates."""
