"""What the judges of apply.sh share."""
