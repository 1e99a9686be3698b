"""Finding similar cases. It needs the extra `cases`, and no other command imports it."""
