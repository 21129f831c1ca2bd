"""Seats individuals four to a table, with partners who change from round to round."""
