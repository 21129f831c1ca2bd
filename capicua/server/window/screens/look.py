"""The window's colours, type and parts. Sizes are in points, so they follow the screen's scaling."""

import ctypes
import sys
import tkinter as tk
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tkinter import font, ttk

FELT, IVORY, SURFACE, SUNKEN = "#12472f", "#fbf6e6", "#fffdf6", "#efe9d6"
INK, MUTED, ACCENT, WARNING, DANGER = "#1d211e", "#5a5f56", "#17603d", "#7a4d00", "#a32a1e"
FAMILY = "Segoe UI"
TEXT, STRONG, HEADING = (FAMILY, 13), (FAMILY, 13, "bold"), (FAMILY, 17, "bold")
WIDTH, MARGIN, GAP = "370p", "16p", "7p"
ICON = Path(__file__).with_name("icon.png")
SYSTEM_DPI_AWARE = 1


def new_window() -> tuple[tk.Tk, tk.Frame]:
    """Returns the window, and the part of it below the green band."""
    if sys.platform == "win32":
        # Otherwise Windows stretches the window's pixels on most laptops, and blurs the text.
        with suppress(OSError):
            ctypes.windll.shcore.SetProcessDpiAwareness(SYSTEM_DPI_AWARE)
    root = tk.Tk(className="Capicua")
    root.title("Capicúa")
    root.configure(background=IVORY)
    root.resizable(False, False)
    root.option_add("*TCombobox*Listbox.font", TEXT)
    _style_tables(root)
    _band(root).pack(fill="x")
    body = tk.Frame(root, background=IVORY)
    body.pack(fill="both", padx=MARGIN, pady=MARGIN)
    tk.Frame(body, background=IVORY, width=WIDTH).pack()
    return root, body


def _band(root: tk.Tk) -> tk.Label:
    # Tk forgets a picture that Python has collected, so the window holds them.
    large = tk.PhotoImage(master=root, file=ICON)
    pictures = vars(root)["pictures"] = [large, *(large.subsample(step) for step in (4, 8, 16))]
    root.iconphoto(True, *pictures)
    return tk.Label(
        root,
        text=" Capicúa",
        image=pictures[1],
        compound="left",
        anchor="w",
        padx="8p",
        font=("Georgia", 22, "bold"),
        background=FELT,
        foreground=IVORY,
    )


def _style_tables(root: tk.Tk) -> None:
    style = ttk.Style(root)
    style.theme_use("clam")
    row_height = font.Font(root, TEXT).metrics("linespace") * 5 // 4
    style.configure("Treeview", font=TEXT, rowheight=row_height, fieldbackground=SURFACE, background=SURFACE)
    style.configure("Heading", font=STRONG, background=SUNKEN, relief="flat")
    style.configure("TCombobox", arrowsize=row_height * 2 // 3, padding=4)
    style.map("TCombobox", fieldbackground=[("readonly", SURFACE)], foreground=[("readonly", INK)])


def panel(parent: tk.Misc) -> tk.Frame:
    frame = tk.Frame(parent, background=IVORY)
    frame.pack(fill="x")
    return frame


def text(parent: tk.Misc, words: str, style: tuple = TEXT, colour: str = INK) -> tk.Label:
    label = tk.Label(
        parent, text=words, font=style, foreground=colour, background=IVORY, wraplength=WIDTH, justify="left", padx=0
    )
    label.pack(anchor="w", pady=(0, GAP))
    return label


def secret_field(parent: tk.Misc, label: str) -> tk.Entry:
    text(parent, label).pack(pady=0)
    entry = tk.Entry(parent, show="•", font=TEXT, background=SURFACE, foreground=INK, relief="solid", borderwidth=1)
    entry.pack(fill="x", ipady="3p", pady=(0, GAP))
    return entry


def button(parent: tk.Misc, label: str, action: Callable[[], object], *, main: bool = False) -> tk.Button:
    """The main button is the screen's one obvious next step."""
    ink, ground = (IVORY, ACCENT) if main else (INK, SUNKEN)
    made = tk.Button(parent, text=label, command=action, font=STRONG if main else TEXT, cursor="hand2", pady="4p")
    made.configure(foreground=ink, background=ground, activeforeground=IVORY, activebackground=FELT)
    made.configure(relief="solid", borderwidth=0 if main else 1)
    made.bind("<Return>", lambda event: made.invoke())
    made.pack(fill="x", pady=(GAP, 0))
    return made


def button_row(parent: tk.Misc, *choices: tuple[str, Callable[[], object]]) -> None:
    row = panel(parent)
    for place, (label, action) in enumerate(choices):
        button(row, label, action).pack(side="left", expand=True, padx=(GAP if place else 0, 0))
