# The example programs.
