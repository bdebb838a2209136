<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/brushnav/ui">
    <file>panel.ui</file>
  </gresource>
</gresources>
