<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/brushnav">
    <file>host/entity_chooser.ui</file>
    <file>host/inspector.ui</file>
    <file>host/outline.ui</file>
    <file>host/toolbar.ui</file>
    <file>host/style.css</file>
    <file>host/window.ui</file>
    <file>shaders/grid.frag</file>
    <file>shaders/line.vert</file>
    <file>shaders/mesh.vert</file>
    <file>shaders/overlay.frag</file>
    <file>shaders/plain.frag</file>
    <file>shaders/sheet.frag</file>
    <file>shaders/sheet.vert</file>
    <file>shaders/stroke.frag</file>
    <file>shaders/stroke.vert</file>
    <file>shaders/surface.frag</file>
  </gresource>
</gresources>
