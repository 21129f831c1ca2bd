"""A tournament that follows onto another installation, where anyone can watch it and nobody can change it.

The sender: `setting_up` has the desk's doors, `packing` finds what changed, and `pushing` takes it over the `wire`.
The mirror: `receiving` has its doors, which use `unpacking`, `replacing` and `verifying` in turn.
Both go by `allowed`.
"""
