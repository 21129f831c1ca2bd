"""The small window that the Windows shortcut opens. It runs the server as a child. Only `screens` imports Tk."""
