"""From the standings to a published round: seeds, drafts, tables."""
