"""The public pages as plain files, and the standings that another site may frame."""
