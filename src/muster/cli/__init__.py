"""The command line: one file a command. Commands only read arguments, ask and print."""
