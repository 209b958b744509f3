# SPDX-License-Identifier: GPL-3.0-or-later
"""A small window from which the file that it is given can be dragged, as from a file manager."""

import sys

import gi

gi.require_version("Gtk", "4.0")
gi.require_version("Gdk", "4.0")
from gi.repository import Gdk, Gio, GLib, Gtk  # noqa: E402

uris = GLib.Bytes.new(f"{Gio.File.new_for_path(sys.argv[1]).get_uri()}\r\n".encode())
source = Gtk.DragSource(content=Gdk.ContentProvider.new_for_bytes("text/uri-list", uris))
window = Gtk.Window(title="Drag source", decorated=False, default_width=100, default_height=100)
window.add_controller(source)
window.present()
GLib.MainLoop().run()
