"""What a team does by its link: confirm, dispute, report a league match."""
