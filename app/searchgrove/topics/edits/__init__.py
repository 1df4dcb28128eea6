"""Topics that stay put, and the edits that change them."""
