<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/brushnav">
    <file>host/tools/entity_chooser.ui</file>
    <file>host/tools/toolbar.ui</file>
  </gresource>
</gresources>
