"""A life in progress: answers, undo and advice. The terminal and the web only ask and print."""
