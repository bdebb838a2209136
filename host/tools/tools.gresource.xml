<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/brushnav">
    <file>host/tools/entity_chooser.ui</file>
    <file>host/tools/toolbar.ui</file>
  </gresource>
  <gresource prefix="/brushnav/host/tools/icons">
    <file alias="scalable/actions/brushnav-select-symbolic.svg">host/tools/icons/select.svg</file>
    <file alias="scalable/actions/brushnav-room-symbolic.svg">host/tools/icons/room.svg</file>
    <file alias="scalable/actions/brushnav-air-symbolic.svg">host/tools/icons/air.svg</file>
    <file alias="scalable/actions/brushnav-solid-symbolic.svg">host/tools/icons/solid.svg</file>
    <file alias="scalable/actions/brushnav-detail-symbolic.svg">host/tools/icons/detail.svg</file>
    <file alias="scalable/actions/brushnav-water-symbolic.svg">host/tools/icons/water.svg</file>
    <file alias="scalable/actions/brushnav-ramp-symbolic.svg">host/tools/icons/ramp.svg</file>
    <file alias="scalable/actions/brushnav-stairs-symbolic.svg">host/tools/icons/stairs.svg</file>
    <file alias="scalable/actions/brushnav-place-symbolic.svg">host/tools/icons/place.svg</file>
    <file alias="scalable/actions/brushnav-clip-symbolic.svg">host/tools/icons/clip.svg</file>
    <file alias="scalable/actions/brushnav-link-symbolic.svg">host/tools/icons/link.svg</file>
    <file alias="scalable/actions/brushnav-size-symbolic.svg">host/tools/icons/size.svg</file>
  </gresource>
</gresources>
