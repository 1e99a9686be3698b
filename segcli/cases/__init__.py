"""Legal case retrieval. It needs the extra `cases`, and no other command imports it."""
