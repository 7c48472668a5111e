"""The objects that users get back."""
