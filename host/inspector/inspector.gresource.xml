<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/brushnav">
    <file>host/inspector/inspector.ui</file>
  </gresource>
</gresources>
