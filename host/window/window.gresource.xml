<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/brushnav">
    <file>host/window/main_menu.ui</file>
    <file>host/window/outline.ui</file>
    <file>host/window/start_page.ui</file>
    <file>host/window/style.css</file>
    <file>host/window/uncomposited.css</file>
    <file>host/window/view_area.ui</file>
    <file>host/window/window.ui</file>
    <file alias="icons/scalable/apps/brushnav.svg">data/desktop/brushnav.svg</file>
  </gresource>
</gresources>
