<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/brushnav">
    <file>shaders/ghost.frag</file>
    <file>shaders/grid.frag</file>
    <file>shaders/grid_plane.frag</file>
    <file>shaders/grid_plane.vert</file>
    <file>shaders/line.vert</file>
    <file>shaders/mesh.vert</file>
    <file>shaders/overlay.frag</file>
    <file>shaders/plain.frag</file>
    <file>shaders/stroke.frag</file>
    <file>shaders/stroke.vert</file>
    <file>shaders/surface.frag</file>
  </gresource>
</gresources>
