"""Reading and writing the files that people bring, with errors that name the cause."""
