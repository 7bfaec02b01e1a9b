"""What is built on the miners."""
