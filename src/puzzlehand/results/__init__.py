"""What is done with stored scores: ranking, comparing, merging and publishing them."""
