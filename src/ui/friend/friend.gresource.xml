<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/dama/friend">
    <file>invitation-dialog.ui</file>
    <file>join-dialog.ui</file>
    <file>style.css</file>
  </gresource>
  <gresource prefix="/dama/icons/scalable/actions">
    <file alias="dama-table-symbolic.svg">icons/dama-table-symbolic.svg</file>
  </gresource>
</gresources>
