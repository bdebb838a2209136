<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/brushnav/ui">
    <file>pages/export_page.ui</file>
    <file>pages/fill_page.ui</file>
    <file>panel.ui</file>
    <file>pages/problem_page.ui</file>
    <file>pages/profile_page.ui</file>
    <file>pages/route_page.ui</file>
    <file>pages/sector_page.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
