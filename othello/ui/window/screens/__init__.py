"""The screens. None knows another."""
