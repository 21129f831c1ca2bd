"""The help inside the program, which is the files of docs/ themselves.

`files` finds them, `rendering` turns one into HTML, and `sections` says where each page's Help link leads.
"""
